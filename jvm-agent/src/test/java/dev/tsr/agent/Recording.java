package dev.tsr.agent;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The events that one JVM wrote. */
record Recording(List<JsonObject> events) {
  static Recording of(Map<String, Object> options) throws IOException {
    File[] files = new File((String) options.get("record")).listFiles();
    assertThat(files).singleElement().asString().endsWith(".jsonl");
    return new Recording(
        Files.readAllLines(files[0].toPath()).stream()
            .map(line -> JsonParser.parseString(line).getAsJsonObject())
            .toList());
  }

  static Recording of(Jvm jvm) throws Exception {
    Map<String, Object> options = Jvm.recording();
    assertThat(jvm.run(options).errors()).doesNotContain("tsr:");
    return of(options);
  }

  List<JsonObject> events(String kind) {
    return events.stream().filter(event -> has(event, "event", kind)).toList();
  }

  Set<String> ids() {
    return events("test").stream().map(e -> e.get("id").getAsString()).collect(Collectors.toSet());
  }

  /** The values of a field in all events of a test, with lists flattened. */
  Set<String> field(String id, String field) {
    assertThat(ids()).contains(id);
    return tests(id)
        .filter(event -> event.has(field))
        .map(event -> event.get(field))
        .flatMap(v -> v.isJsonArray() ? v.getAsJsonArray().asList().stream() : Stream.of(v))
        .map(JsonElement::getAsString)
        .collect(Collectors.toSet());
  }

  /** The simple names of the classes that a test hit. */
  Set<String> hits(String id) {
    return hits(tests(id));
  }

  Set<String> preparationHits(String id) {
    return hits(events("setup").stream().filter(event -> has(event, "test", id)));
  }

  Set<String> setupHits(String className) {
    return hits(events("setup").stream().filter(e -> has(e, "class", className) && !e.has("test")));
  }

  private Stream<JsonObject> tests(String id) {
    return events("test").stream().filter(event -> has(event, "id", id));
  }

  private Set<String> hits(Stream<JsonObject> some) {
    List<JsonObject> classes = events("class");
    return some.flatMap(event -> event.getAsJsonArray("hits").asList().stream())
        .map(hit -> classes.get(hit.getAsJsonArray().get(0).getAsInt()).get("name").getAsString())
        .map(name -> name.substring(name.indexOf('$') + 1))
        .collect(Collectors.toCollection(TreeSet::new));
  }

  private static boolean has(JsonObject event, String field, String value) {
    return event.has(field) && event.get(field).getAsString().equals(value);
  }
}
