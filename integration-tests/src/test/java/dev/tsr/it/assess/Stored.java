package dev.tsr.it.assess;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.tsr.it.harness.Project;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.GZIPInputStream;

/** The suite file that an assessment leaves behind. */
record Stored(JsonObject suite) {
  static Stored of(Project project) throws IOException {
    try (InputStream in =
        new GZIPInputStream(Files.newInputStream(project.path(".tsr/cache/suite.json.gz")))) {
      String json = new String(in.readAllBytes(), StandardCharsets.UTF_8);
      return new Stored(JsonParser.parseString(json).getAsJsonObject());
    }
  }

  /** Each mutant as its file, line and status. */
  List<String> mutants() {
    return suite.getAsJsonObject("mutation").getAsJsonArray("mutants").asList().stream()
        .map(JsonElement::getAsJsonObject)
        .map(
            mutant ->
                text(mutant, "file") + ":" + mutant.get("line") + " " + text(mutant, "status"))
        .toList();
  }

  /** The numbers of the mutants that each test kills. */
  Map<String, List<Integer>> kills() {
    Map<String, List<Integer>> kills = new TreeMap<>();
    for (JsonElement element : suite.getAsJsonArray("tests")) {
      JsonObject test = element.getAsJsonObject();
      List<JsonElement> own = test.has("kills") ? test.getAsJsonArray("kills").asList() : List.of();
      kills.put(text(test, "id"), own.stream().map(JsonElement::getAsInt).toList());
    }
    return kills;
  }

  private static String text(JsonObject object, String field) {
    return object.get(field).getAsString();
  }
}
