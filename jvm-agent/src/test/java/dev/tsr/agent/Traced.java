package dev.tsr.agent;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The trace that one JVM wrote. */
record Traced(List<JsonObject> events) {
  /** Options that trace every fixture into a new folder. */
  static Map<String, Object> options(List<?> memos) throws IOException {
    Path root = Path.of("target", "test-classes");
    try (Stream<Path> files = Files.walk(root.resolve("fixture"))) {
      List<String> classes =
          files
              .map(file -> root.relativize(file).toString().replace(File.separatorChar, '/'))
              .filter(name -> name.endsWith(".class") && !name.startsWith("fixture/launch/"))
              .map(name -> name.substring(0, name.length() - ".class".length()))
              .toList();
      String folder = Jvm.scratch().toString();
      return new HashMap<>(
          Map.of("trace", Map.of("folder", folder, "classes", classes, "memos", memos)));
    }
  }

  static Map<String, Object> options() throws IOException {
    return options(List.of());
  }

  static Traced of(Jvm jvm, String... flags) throws Exception {
    Map<String, Object> options = options();
    String[] all =
        Stream.concat(Stream.of(Jvm.agent(options)), Stream.of(flags)).toArray(String[]::new);
    assertThat(jvm.run(Map.of(), all).errors()).doesNotContain("tsr:");
    return of(options).whole();
  }

  /** Reads a trace, and checks that each slot is described before its use. */
  static Traced of(Map<String, Object> options) throws IOException {
    File[] files = new File((String) ((Map<?, ?>) options.get("trace")).get("folder")).listFiles();
    assertThat(files).singleElement().asString().endsWith(".jsonl");
    List<JsonObject> events =
        Files.readAllLines(files[0].toPath()).stream()
            .map(line -> JsonParser.parseString(line).getAsJsonObject())
            .toList();
    int described = 0;
    for (JsonObject event : events) {
      described += text(event, "event").equals("slot") ? 1 : 0;
      assertThat(numbers(event, "slots").max(Integer::compare).orElse(-1)).isLessThan(described);
    }
    return new Traced(events);
  }

  Traced whole() {
    assertThat(events("problem")).isEmpty();
    assertThat(events("end")).hasSize(1);
    return this;
  }

  List<JsonObject> events(String kind) {
    return events.stream().filter(event -> text(event, "event").equals(kind)).toList();
  }

  /** The events of a kind with this id or name. */
  List<JsonObject> events(String kind, String name) {
    return events(kind).stream().filter(event -> name(event).equals(name)).toList();
  }

  /** The ids or names of the events of a kind in which {@code field} reads as {@code value}. */
  Set<String> where(String kind, String field, Object value) {
    return events(kind).stream()
        .filter(event -> text(event, field).equals(value.toString()))
        .map(Traced::name)
        .collect(Collectors.toSet());
  }

  JsonObject test(String id) {
    assertThat(events("test", id)).as(id).hasSize(1);
    return events("test", id).get(0);
  }

  /** The names of the classes and suites around a test. */
  List<String> within(String id) {
    return numbers(test(id), "within").flatMap(n -> where("class", "number", n).stream()).toList();
  }

  /** The methods that the scopes of a kind and name entered, as {@code class.member}. */
  Set<String> methods(String kind, String name) {
    List<JsonObject> slots = events("slot");
    return events(kind, name).stream()
        .flatMap(event -> numbers(event, "slots"))
        .map(slots::get)
        .filter(slot -> text(slot, "kind").equals("method"))
        .map(slot -> text(slot, "name") + '.' + text(slot, "member"))
        .collect(Collectors.toSet());
  }

  /** A test's slots of one kind, each as its name, member and reader. */
  Set<String> slots(String id, String kind) {
    return numbers(test(id), "slots")
        .map(events("slot")::get)
        .filter(slot -> text(slot, "kind").equals(kind))
        .map(
            slot ->
                String.join(" ", text(slot, "name"), text(slot, "member"), text(slot, "reader"))
                    .strip())
        .collect(Collectors.toSet());
  }

  /** The methods that they entered, as the simple names of the classes in {@link fixture.Code}. */
  Set<String> hits(String kind, String name) {
    return methods(kind, name).stream()
        .filter(method -> method.startsWith("fixture/Code$"))
        .map(method -> method.substring(method.indexOf('$') + 1, method.indexOf('.')))
        .collect(Collectors.toCollection(TreeSet::new));
  }

  static String text(JsonObject event, String field) {
    return event.has(field) ? event.get(field).getAsString() : "";
  }

  private static String name(JsonObject event) {
    return text(event, event.has("id") ? "id" : "name");
  }

  private static Stream<Integer> numbers(JsonObject event, String field) {
    return event.has(field)
        ? event.getAsJsonArray(field).asList().stream().map(JsonElement::getAsInt)
        : Stream.empty();
  }
}
