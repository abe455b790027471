package dev.tsr.agent;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A trace, read for JaCoCo's probes. */
record Recording(List<JsonObject> events) {
  static Recording of(Map<String, Object> options) throws IOException {
    return new Recording(Traced.of(options).events());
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

  /** The simple names of the classes that a test's invocations hit. */
  Set<String> hits(String id) {
    return classes(
        tests(id)
            .flatMap(
                it -> slots(it, "slots").filter(s -> slots(it, "prepared").noneMatch(s::equals))));
  }

  Set<String> preparationHits(String id) {
    return classes(tests(id).flatMap(event -> slots(event, "prepared")));
  }

  Set<String> setupHits(String className) {
    Stream<JsonObject> runs = events("class").stream().filter(it -> has(it, "name", className));
    return classes(runs.flatMap(event -> slots(event, "slots")));
  }

  /** All slots of a kind that were hit, as {@code name member}. */
  Set<String> all(String kind) {
    return events("slot").stream()
        .filter(slot -> has(slot, "kind", kind))
        .map(slot -> (Traced.text(slot, "name") + ' ' + Traced.text(slot, "member")).trim())
        .collect(Collectors.toSet());
  }

  private Stream<JsonObject> tests(String id) {
    return events("test").stream().filter(event -> has(event, "id", id));
  }

  private Stream<JsonObject> slots(JsonObject event, String field) {
    List<JsonObject> slots = events("slot");
    return event.getAsJsonArray(field).asList().stream().map(slot -> slots.get(slot.getAsInt()));
  }

  private static Set<String> classes(Stream<JsonObject> slots) {
    return slots
        .filter(slot -> has(slot, "kind", "probe"))
        .map(slot -> slot.get("name").getAsString())
        .map(name -> name.substring(name.indexOf('$') + 1))
        .collect(Collectors.toCollection(TreeSet::new));
  }

  private static boolean has(JsonObject event, String field, String value) {
    return event.has(field) && event.get(field).getAsString().equals(value);
  }
}
