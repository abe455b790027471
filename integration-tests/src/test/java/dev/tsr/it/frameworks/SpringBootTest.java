package dev.tsr.it.frameworks;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.tsr.it.harness.BuildTool;
import dev.tsr.it.harness.EachTool;
import dev.tsr.it.harness.Exhaustive;
import dev.tsr.it.harness.Goal;
import dev.tsr.it.harness.Project;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.List;
import java.util.zip.GZIPInputStream;

/** A context that is started once, for whichever class comes first, and shapes every test. */
@Exhaustive
class SpringBootTest {
  @EachTool
  void runsExactlyTheKeptTests(BuildTool tool) {
    Example.SPRING.trimmed(tool);
  }

  @EachTool
  void startingTheContextIsACostThatAllItsTestsShare(BuildTool tool) throws IOException {
    JsonObject suite = suite(Example.SPRING.reduced(tool));

    List<JsonElement> setups = suite.getAsJsonArray("setups").asList();
    assertThat(suite.getAsJsonArray("tests")).hasSize(3);
    assertThat(setups).filteredOn(SpringBootTest::isContext).hasSize(1);
    for (JsonElement test : suite.getAsJsonArray("tests")) {
      assertThat(test.getAsJsonObject().getAsJsonArray("setups"))
          .anyMatch(index -> isContext(setups.get(index.getAsInt())));
    }
  }

  @EachTool
  void aChangedConfigurationClassBringsBackTheTestThatFails(BuildTool tool) {
    Project project = Example.SPRING.reduced(tool);
    project.edit("src/main/java/greet/Application.java", "Hello", "Hallo");

    project.run(Goal.TEST).failsIn("greet.LanguageTest#isEnglish");
  }

  @EachTool
  void aNewBeanBringsBackTheTestThatFails(BuildTool tool) {
    Project project = Example.SPRING.reduced(tool);
    project.write(
        "src/main/java/greet/Scots.java",
        """
        package greet;

        @org.springframework.stereotype.Component
        class Scots extends Language {
          Scots() {
            super("Hello");
          }
        }
        """);

    project.run(Goal.TEST).failsIn("greet.LanguageTest#isTheOnlyOne");
  }

  private static boolean isContext(JsonElement setup) {
    return setup.getAsJsonObject().get("name").getAsString().startsWith("context ");
  }

  private static JsonObject suite(Project project) throws IOException {
    try (InputStream in =
        new GZIPInputStream(Files.newInputStream(project.path(".tsr/cache/suite.json.gz")))) {
      return JsonParser.parseString(new String(in.readAllBytes(), StandardCharsets.UTF_8))
          .getAsJsonObject();
    }
  }
}
