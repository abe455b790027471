package dev.tsr.it.manual;

import static dev.tsr.it.Shop.ALL;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tsr.it.Shop;
import dev.tsr.it.harness.Build;
import dev.tsr.it.harness.Exhaustive;
import dev.tsr.it.harness.Gradle;
import dev.tsr.it.harness.Io;
import dev.tsr.it.harness.Maven;
import dev.tsr.it.harness.Project;
import dev.tsr.it.maven.Pom;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Runs the manual's snippets as they stand. Those of {@code formats.md} are the command line's. */
class ManualTest {
  private static final Pattern BLOCK = Pattern.compile("(?sm)^```\\w*\n(.*?)^```");

  @Test
  void everyBlockIsRunHereOrIsAnExampleOfOutput() {
    List<String> pages =
        Io.get(
            () -> {
              try (Stream<Path> files = Files.list(Path.of("../docs"))) {
                return files
                    .map(file -> "docs/" + file.getFileName())
                    .filter(name -> name.endsWith(".md"))
                    .sorted()
                    .toList();
              }
            });
    Stream<String> counts =
        Stream.concat(Stream.of("README.md"), pages.stream())
            .map(page -> page + " " + blocks(page).size());
    assertThat(counts.filter(count -> !count.endsWith(" 0")))
        .containsExactly(
            "README.md 2",
            "docs/adapters.md 2",
            "docs/assessing.md 1",
            "docs/ci.md 1",
            "docs/formats.md 2",
            "docs/installing.md 2");
  }

  @Test
  void theReadmesPluginBlockAndCommandsLearnSkipAndRunEverything() {
    List<String> blocks = blocks("README.md");
    Project shop = Pom.withPlugins(Shop.fresh(Maven.current()), blocks.get(0));
    shop.write(".mvn/maven.config", "-DwithoutTsr");
    assertThat(run(shop, blocks.get(1))).map(Build::ran).containsExactly(ALL, Set.of(), ALL);
  }

  @Test
  @Exhaustive
  void gradleTakesTheTwoSnippetsInKotlinAndInGroovy() {
    List<String> blocks = blocks("docs/installing.md");
    for (String ending : List.of(".kts", "")) {
      Project shop = Shop.fresh(Gradle.current());
      shop.delete("build.gradle");
      Io.run(() -> Files.deleteIfExists(shop.path("settings.gradle")));
      shop.write("settings.gradle" + ending, blocks.get(0));
      String tests = ending.isEmpty() ? "test" : "tasks.test";
      shop.write(
          "build.gradle" + ending,
          blocks.get(1).replace("plugins {", "plugins { id(\"java\");")
              + """
              dependencies {
                testImplementation("org.junit.jupiter:junit-jupiter")
                testRuntimeOnly("org.junit.platform:junit-platform-launcher")
              }
              %s { useJUnitPlatform() }
              """
                  .formatted(tests));
      shop.test().ranExactly(ALL);
      shop.test().says("no test is affected");
    }
  }

  @Test
  @Exhaustive
  void aPlanIsMadeAndFollowed() {
    Project shop = Shop.fresh(Maven.current()).withEnv("TSR_MODE", "full");
    shop.test("tsr.mode=affected");
    List<Build> builds = run(shop, blocks("docs/ci.md").get(0));
    builds.get(0).says("to 4 shards");
    assertThat(builds.get(1).ran()).isNotEmpty().hasSizeLessThan(ALL.size());
  }

  @Test
  @Exhaustive
  void anAdapterIsAssessedAndScoredByWeightsOfOnesOwn() {
    List<String> blocks = blocks("docs/adapters.md");
    Project shop = Shop.fresh(Maven.current());
    shop.write("half.toml", blocks.get(0));
    shop.write("weights.txt", blocks("docs/assessing.md").get(0));
    run(shop.withEnv("TSR_SCENARIO", "weights.txt"), blocks.get(1)).get(0).says("weights");
    assertThat(shop.output("tsr/scores.csv")).content().contains("half,");
  }

  /** But for examples of output, and the commands that build tsr itself. */
  private static List<String> blocks(String page) {
    String text = Io.get(() -> Files.readString(Path.of("..", page)));
    return BLOCK
        .matcher(text)
        .results()
        .map(block -> block.group(1))
        .filter(block -> !block.startsWith("tsr: ") && !block.startsWith("cargo xtask"))
        .toList();
  }

  private static List<Build> run(Project project, String commands) {
    return commands
        .lines()
        .map(line -> line.replaceAll("#.*", "").trim().split(" +"))
        .map(words -> project.run(words[1], Arrays.copyOfRange(words, 2, words.length)).passes())
        .toList();
  }
}
