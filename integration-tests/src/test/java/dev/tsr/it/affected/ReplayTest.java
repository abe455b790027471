package dev.tsr.it.affected;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tsr.it.Shop;
import dev.tsr.it.harness.Build;
import dev.tsr.it.harness.BuildTool;
import dev.tsr.it.harness.EachTool;
import dev.tsr.it.harness.EachToolIfExhaustive;
import dev.tsr.it.harness.Exhaustive;
import dev.tsr.it.harness.Goal;
import dev.tsr.it.harness.Installed;
import dev.tsr.it.harness.Io;
import dev.tsr.it.harness.Maven;
import dev.tsr.it.harness.Project;
import dev.tsr.it.maven.Pom;
import java.io.File;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/** Replays the history of a project whose build doesn't mention tsr. */
class ReplayTest {
  private static final String LIMIT = "src/main/resources/limit.txt";

  /** With {@code tsr.ignore}, tsr is blind to a file that decides a branch and a verdict. */
  @EachToolIfExhaustive
  void otherCoverageAndAMissedFailureAreNamedAndNothingIsTouched(BuildTool tool) {
    Project shop = shop(tool);
    if (tool instanceof Maven) {
      Pom.withPlugins(
          shop, Pom.plugin("org.jacoco:jacoco-maven-plugin", Pom.executing("prepare-agent")));
    } else {
      Affected.append(shop, "build.gradle", "apply(plugin: 'jacoco')");
    }
    shop.write(
        "src/main/java/shop/Limit.java",
        """
        package shop;
        class Limit {
          static int read() {
            int limit = new java.util.Scanner(Limit.class.getResourceAsStream("/limit.txt")).nextInt();
            return limit < 0 ? 0 : limit;
          }
        }
        """);
    addTest(shop, "Limit", "Limit.read() < 10");
    shop.write(LIMIT, "1");
    commit(shop, "Open the shop");
    shop.write(LIMIT, "-1");
    Affected.editPrice(shop);
    commit(shop, "Take another branch");
    shop.write("README.md", "A shop.");
    commit(shop, "Describe it");
    shop.write(LIMIT, "99");
    commit(shop, "Raise the limit");
    Affected.editLabel(shop);
    List<String> before = state(shop);

    replay(shop, tool, "tsr.commits=2", "tsr.ignore=limit.txt")
        .fails()
        .says(
            "Open the shop: learnt from it",
            "Take another branch: 2 of 6 tests, ",
            "; coverage differs in 1 class: shop.Limit" + System.lineSeparator(),
            "Raise the limit: 0 of 6 tests, ",
            "missed 1 failure: shop.LimitTest#holds",
            "the build passes with tsr, but fails without it",
            "no test failed only under tsr, 1 build had another exit status",
            "verdict: tsr changed the result of 1 of 2 builds")
        .doesNotSay("Describe it");
    assertThat(state(shop)).isEqualTo(before);
  }

  @Exhaustive
  @EachTool
  void aFailureThatBothBuildsHaveKeepsThePromise(BuildTool tool) {
    Project shop = shop(tool);
    commit(shop, "Open the shop");
    shop.write("src/main/java/shop/Broken.java", "class");
    commit(shop, "Break the build");
    shop.delete("src/main/java/shop/Broken.java");
    Shop.breakRounding(shop);
    commit(shop, "Round down");
    replay(shop, tool, "tsr.commits=2")
        .passes()
        .says(
            "Break the build: does not build",
            "Round down: 2 of 5 tests, ",
            "missed none of 1 failure; the build fails with and without tsr",
            "over 1 commit, the affected mode took ",
            "each commit, and what cost most: ",
            "and changes no result");
  }

  @Exhaustive
  @EachTool
  void theNextCommitIsLearntFromIfTheFirstDoesNotBuild(BuildTool tool) {
    Project shop = shop(tool);
    shop.write("src/main/java/shop/Broken.java", "class");
    commit(shop, "Begin");
    shop.delete("src/main/java/shop/Broken.java");
    commit(shop, "Open the shop");
    Affected.editPrice(shop);
    commit(shop, "Edit the price");
    replay(shop, tool, "tsr.commits=2")
        .passes()
        .says(
            "Begin: does not build",
            "Open the shop: learnt from it",
            "Edit the price: 2 of 5 tests, ");
  }

  @Exhaustive
  @EachTool
  void aTestThatFailsOnlyUnderTsrFailsTheGoal(BuildTool tool) {
    Project shop = shop(tool);
    addTest(
        shop,
        "NoAgent",
        "!java.lang.management.ManagementFactory.getRuntimeMXBean().getInputArguments()"
            + ".toString().contains(\"-javaagent\")");
    commit(shop, "Open the shop");
    replay(shop, tool)
        .fails()
        .says(
            "1 test failed only under tsr: shop.NoAgentTest#holds",
            "the build fails with tsr, but passes without it");
  }

  private static Project shop(BuildTool tool) {
    Project shop = NoEditTest.withoutTsr(Affected.project("shop", tool));
    git(shop, "init");
    return shop;
  }

  private static void addTest(Project shop, String name, String condition) {
    shop.write(
        "src/test/java/shop/" + name + "Test.java",
        """
        package shop;
        class %sTest {
          @org.junit.jupiter.api.Test
          void holds() { org.junit.jupiter.api.Assertions.assertTrue(%s); }
        }
        """
            .formatted(name, condition));
  }

  private static Build replay(Project shop, BuildTool tool, String... settings) {
    if (tool instanceof Maven) {
      return shop.run("dev.tsr:tsr-maven-plugin:" + Installed.version() + ":replay", settings);
    }
    Stream<String> flags = Stream.concat(Stream.of(NoEditTest.INIT_SCRIPT), Stream.of(settings));
    return shop.run(Goal.REPLAY, flags.toArray(String[]::new));
  }

  private static void commit(Project shop, String title) {
    git(shop, "add", "--all");
    git(shop, "-c", "user.name=tsr", "-c", "user.email=tsr@example.org", "commit", "-m", title);
  }

  private static void git(Project shop, String... arguments) {
    ProcessBuilder git =
        new ProcessBuilder(Stream.concat(Stream.of("git"), Stream.of(arguments)).toList());
    git.directory(repository(shop))
        .redirectErrorStream(true)
        .redirectOutput(ProcessBuilder.Redirect.DISCARD);
    assertThat(Io.get(() -> git.start().waitFor())).isZero();
  }

  /** It holds the parent POM too, so the project lies in a folder of it. */
  private static File repository(Project shop) {
    return shop.path("..").toFile();
  }

  /** Each file with its time, but for the harness's logs and what any Gradle build leaves. */
  private static List<String> state(Project shop) {
    return FileUtils.listFiles(repository(shop), null, true).stream()
        .filter(file -> !file.getPath().matches(".*([/\\\\](\\.gradle|reports)[/\\\\].*|\\.log)"))
        .map(file -> file + " " + file.lastModified())
        .sorted()
        .toList();
  }
}
