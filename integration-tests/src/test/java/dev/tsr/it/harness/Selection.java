package dev.tsr.it.harness;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A {@code selection.json}, read as a user's script would read it. */
public record Selection(JsonObject json) {
  public static Selection parse(String text) {
    return new Selection(JsonParser.parseString(text).getAsJsonObject());
  }

  public Set<String> all() {
    return ids(tests());
  }

  public Set<String> kept() {
    return withVerdict("keep");
  }

  public Set<String> dropped() {
    return withVerdict("drop");
  }

  public String reason(String id) {
    assertThat(all()).contains(id);
    return text(tests().filter(test -> text(test, "id").equals(id)).findAny().get(), "reason");
  }

  private Set<String> withVerdict(String verdict) {
    return ids(tests().filter(test -> text(test, "verdict").equals(verdict)));
  }

  private Stream<JsonElement> tests() {
    return json.getAsJsonArray("tests").asList().stream();
  }

  private static Set<String> ids(Stream<JsonElement> tests) {
    return tests.map(test -> text(test, "id")).collect(Collectors.toCollection(TreeSet::new));
  }

  private static String text(JsonElement test, String field) {
    return test.getAsJsonObject().get(field).getAsString();
  }
}
