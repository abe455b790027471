package dev.tsr.it.affected;

import static dev.tsr.it.Shop.ALL;
import static dev.tsr.it.affected.Affected.PRICE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tsr.it.Shop;
import dev.tsr.it.harness.BuildTool;
import dev.tsr.it.harness.EachTool;
import dev.tsr.it.harness.EachToolIfExhaustive;
import dev.tsr.it.harness.Exhaustive;
import dev.tsr.it.harness.Goal;
import dev.tsr.it.harness.Installed;
import dev.tsr.it.harness.Io;
import dev.tsr.it.harness.Maven;
import dev.tsr.it.harness.Project;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;

/** Projects whose builds don't mention tsr. */
class NoEditTest {
  private static final Path RECIPES = Path.of("../docs/ci").toAbsolutePath();
  private static final String INIT_SCRIPT = "--init-script=" + RECIPES.resolve("tsr.init.gradle");

  private static Project withoutTsr(Project shop) {
    shop.write(".mvn/maven.config", "-DwithoutTsr");
    shop.edit("build.gradle", "id(\"dev.tsr\")", "");
    return shop;
  }

  private static String fromOutside(BuildTool tool) {
    String jar =
        "dev/tsr/tsr-maven-plugin/%s/tsr-maven-plugin-%<s.jar".formatted(Installed.version());
    return tool instanceof Maven
        ? "maven.ext.class.path=" + Installed.repository().resolve(jar)
        : INIT_SCRIPT;
  }

  @EachTool
  void theCommandLineAloneBringsTsrIn(BuildTool tool) {
    Project shop = withoutTsr(Affected.learnedShop(tool));
    Affected.editPrice(shop);
    shop.test(fromOutside(tool)).ranExactly(PRICE);
  }

  @Exhaustive
  @EachTool
  void aBuildThatHasTsrTooIsServedOnce(BuildTool tool) {
    Project shop = Affected.learnedShop(tool);
    Affected.editPrice(shop);
    assertThat(shop.test(fromOutside(tool)).ranExactly(PRICE).output()).containsOnlyOnce("tsr: ");
  }

  @Exhaustive
  @Test
  void aCoreExtensionServesEveryGoal() {
    for (Path home : Installed.paths("it.mavens")) {
      Project shop = withoutTsr(Shop.fresh(new Maven(home)));
      shop.write(
          ".mvn/extensions.xml", Io.get(() -> Files.readString(RECIPES.resolve("extensions.xml"))));
      shop.reduce().doesNotSay("once the POM lists");
      shop.test().ranExactly(Shop.KEPT);
    }
  }

  @EachToolIfExhaustive
  void replayTellsWhatEachCommitWouldHaveSavedAndTouchesNothing(BuildTool tool) {
    Project shop = withoutTsr(Affected.project("shop", tool));
    File repository = shop.path("..").toFile();
    git(repository, "init");
    commit(repository, "Open the shop");
    shop.write("src/main/java/shop/Broken.java", "class");
    commit(repository, "Break the build");
    shop.delete("src/main/java/shop/Broken.java");
    Shop.breakRounding(shop);
    commit(repository, "Round down");
    Affected.editLabel(shop);
    List<String> before = state(repository);

    String[] flags = {"tsr.commits=2", tool instanceof Maven ? "--batch-mode" : INIT_SCRIPT};
    String goal = "dev.tsr:tsr-maven-plugin:" + Installed.version() + ":replay";
    shop.run(tool instanceof Maven ? goal : tool.name(Goal.REPLAY), flags)
        .passes()
        .says(
            "Open the shop: learnt from it",
            "Break the build: does not build",
            "Round down: 2 of 5 tests, ",
            "missed none of 1 failure",
            "over 1 commit, the affected mode took ",
            "ran 2 of " + ALL.size() + " tests, and missed no failure",
            "each commit, and what cost most: ");
    assertThat(state(repository)).isEqualTo(before);
  }

  private static void commit(File repository, String title) {
    git(repository, "add", "--all");
    git(
        repository,
        "-c",
        "user.name=tsr",
        "-c",
        "user.email=tsr@example.org",
        "commit",
        "-m",
        title);
  }

  private static void git(File repository, String... arguments) {
    ProcessBuilder git =
        new ProcessBuilder(Stream.concat(Stream.of("git"), Stream.of(arguments)).toList());
    git.directory(repository)
        .redirectErrorStream(true)
        .redirectOutput(ProcessBuilder.Redirect.DISCARD);
    assertThat(Io.get(() -> git.start().waitFor())).isZero();
  }

  /** Each file with its time, but for the harness's logs and what any Gradle build leaves. */
  private static List<String> state(File repository) {
    return FileUtils.listFiles(repository, null, true).stream()
        .filter(file -> !file.getPath().matches(".*([/\\\\](\\.gradle|reports)[/\\\\].*|\\.log)"))
        .map(file -> file + " " + file.lastModified())
        .sorted()
        .toList();
  }
}
