package dev.tsr.it.trimming;

import static dev.tsr.it.Shop.ALL;
import static dev.tsr.it.Shop.DROPPED;
import static dev.tsr.it.Shop.KEPT;
import static dev.tsr.it.Shop.ROUNDING;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tsr.it.Shop;
import dev.tsr.it.harness.Build;
import dev.tsr.it.harness.BuildTool;
import dev.tsr.it.harness.EachToolIfExhaustive;
import dev.tsr.it.harness.Exhaustive;
import dev.tsr.it.harness.Goal;
import dev.tsr.it.harness.Maven;
import dev.tsr.it.harness.Project;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever is broken, every test runs or the goal refuses, and the stored files stay whole. */
class DamageTest {
  private static final String SELECTION = ".tsr/selection.json";

  private static Build testWithSelection(BuildTool tool, UnaryOperator<String> change) {
    Project shop = Shop.reduced(tool);
    shop.write(SELECTION, change.apply(shop.read(SELECTION)));
    return shop.test();
  }

  @EachToolIfExhaustive
  void aCutShortSelectionRunsEverything(BuildTool tool) {
    testWithSelection(tool, text -> text.substring(0, text.length() / 2))
        .ranExactly(ALL)
        .says("selection.json is corrupt");
  }

  @Exhaustive
  @Test
  void aSelectionWithMergeMarkersRunsEverything() {
    testWithSelection(Maven.current(), text -> "<<<<<<< HEAD\n" + text + "=======\n>>>>>>> topic\n")
        .ranExactly(ALL)
        .says("[WARNING] tsr: ", "merge conflict");
  }

  @Exhaustive
  @Test
  void aSelectionOfANewerFormatRunsEverything() {
    testWithSelection(Maven.current(), text -> text.replace("\"version\": 2", "\"version\": 3"))
        .ranExactly(ALL)
        .says("[WARNING] tsr: ", "upgrade tsr");
  }

  @Exhaustive
  @Test
  void aSelectionSavedOnWindowsTrims() {
    testWithSelection(Maven.current(), text -> "\uFEFF" + text.replace("\n", "\r\n"))
        .ranExactly(KEPT);
  }

  @Test
  void aNativeLibraryThatWillNotLoadRunsEverything() {
    Project shop = Shop.reduced(Maven.current());
    shop.write("broken.so", "not a library");
    shop.test("tsr.native.library=" + shop.path("broken.so"))
        .ranExactly(ALL)
        .says("[WARNING] tsr: ", "broken.so");
  }

  @EachToolIfExhaustive
  void anUnknownStrategyIsRefusedBeforeAnyTestRuns(BuildTool tool) {
    Project shop = Shop.reduced(tool);
    Stored before = Stored.in(shop);
    shop.run(Goal.REDUCE, "tsr.strategy=gredy")
        .fails()
        .ranExactly(Set.of())
        .says("gredy", "greedy");
    assertThat(Stored.in(shop)).isEqualTo(before);
  }

  @EachToolIfExhaustive
  void aProjectWithoutTestsIsToldSo(BuildTool tool) {
    Project shop = Shop.reduced(tool);
    Stored before = Stored.in(shop);
    shop.delete("src/test");
    shop.run(Goal.REDUCE).fails().says("nothing to reduce");
    assertThat(Stored.in(shop)).isEqualTo(before);
  }

  @Exhaustive
  @Test
  void aCutShortOrMissingRecordingIsRefused() throws IOException {
    Project shop = Shop.reduced(Maven.current());
    String selection = shop.read(SELECTION);
    Path suite = shop.path(".tsr/cache/suite.json.gz");
    Files.write(suite, Arrays.copyOf(Files.readAllBytes(suite), 100));
    shop.run(Goal.SELECT).fails().says("suite.json.gz", "cut short");
    Files.delete(suite);
    shop.run(Goal.SELECT).fails().says("mvn tsr:reduce");
    assertThat(shop.read(SELECTION)).isEqualTo(selection);
  }

  @Test
  void testsInMavensOwnJvmCannotBeRecordedAndAreNotTrimmed() {
    Project shop = Shop.reduced(Maven.current());
    Stored before = Stored.in(shop);
    shop.run(Goal.REDUCE, "forkCount=0").fails().says("forkCount");
    assertThat(Stored.in(shop)).isEqualTo(before);
    shop.test("forkCount=0").ranExactly(ALL).says("forkCount");
  }

  @Exhaustive
  @ParameterizedTest
  @ValueSource(strings = {"System.exit(0)", "Runtime.getRuntime().halt(0)"})
  void aTestThatEndsItsJvmSpoilsNoRecording(String exit) {
    Project shop = Shop.reduced(Maven.current());
    Stored before = Stored.in(shop);
    shop.edit("src/test/java/shop/StockTest.java", "Thread.sleep(250)", exit);
    shop.run(Goal.REDUCE, "maven.test.failure.ignore=true").fails().says("System.exit");
    assertThat(Stored.in(shop)).isEqualTo(before);
  }

  @Exhaustive
  @Test
  void aFilteredOrSkippedRunReplacesNoRecording() {
    Project shop = Shop.reduced(Maven.current());
    Stored before = Stored.in(shop);
    shop.test("tsr.mode=record", "test=LabelTest");
    shop.run(Goal.REDUCE, "skipTests=true").fails().says("skip");
    assertThat(Stored.in(shop)).isEqualTo(before);
  }

  @Exhaustive
  @ParameterizedTest
  @ValueSource(strings = {"Running shop.", "tsr: verifying"})
  void aKilledBuildLeavesThePreviousSelectionAndAWholeRecording(String step) {
    Project shop = Shop.reduced(Maven.current());
    String selection = shop.read(SELECTION);
    shop.start("tsr:reduce", "tsr.keep=" + ROUNDING).killAt(step);
    assertThat(shop.read(SELECTION)).isEqualTo(selection);
    shop.run(Goal.SELECT).passes();
    assertThat(shop.selection().dropped()).isEqualTo(DROPPED);
  }

  private record Stored(String selection, String selector, ByteBuffer recording) {
    static Stored in(Project project) {
      return new Stored(
          project.read(SELECTION),
          project.read(".tsr/surefire-excludes.txt"),
          ByteBuffer.wrap(project.bytes(".tsr/cache/suite.json.gz")));
    }
  }
}
