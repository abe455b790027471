package dev.tsr.it.frameworks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tsr.it.harness.Build;
import dev.tsr.it.harness.BuildTool;
import dev.tsr.it.harness.EachTool;
import dev.tsr.it.harness.EachToolIfExhaustive;
import dev.tsr.it.harness.Exhaustive;
import dev.tsr.it.harness.Maven;
import dev.tsr.it.harness.Project;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** JUnit 3 to 6 and TestNG, in their usual shapes. */
class JavaFrameworksTest {
  @Exhaustive
  @EachTool
  void parallelJupiterWithMocksRunsExactlyTheKeptTests(BuildTool tool) {
    Build build = Example.JUPITER.trimmed(tool);

    assertThat(build.invocations()).containsOnlyOnce("calc.CalcTest$Zero#halves");
    assertThat(build.ran())
        .as("either test gets the credit for what their class's set-up covers")
        .filteredOn(id -> id.startsWith("calc.PrimesTest#"))
        .hasSize(1);
  }

  @Exhaustive
  @EachTool
  void aModuleNeedsNoEditToItsDescriptor(BuildTool tool) {
    Example.JPMS.trimmed(tool);
  }

  @EachToolIfExhaustive
  void junit4RunsExactlyTheKeptTestsAndNoSetUpOfADroppedClass(BuildTool tool) {
    Example.JUNIT4.trimmed(tool).doesNotSay("QuoteTest sets up");

    assertThat(Example.JUNIT4.reduced(tool).selection().reason("text.StoryTest#tells"))
        .startsWith("cannot be left out");
  }

  @EachToolIfExhaustive
  void aParallelTestNgSuiteKeepsDependenciesAndTellsSubclassesApart(BuildTool tool) {
    Example.TESTNG.trimmed(tool).doesNotSay("EmptyAccountTest sets up");
  }

  @Exhaustive
  @Test
  void surefire2IsTrimmedAlthoughItsLauncherLoadsNoFilter() {
    Example.JUPITER.trimmed(Maven.current(), "surefire.version=2.22.2", "junit.version=5.9.3");
  }

  @Test
  @Exhaustive
  void surefiresParallelJunit4IsRecordedSerially() {
    Example.JUNIT4.trimmed(Maven.current(), "parallel=all", "useUnlimitedThreads=true");
  }

  @Test
  @Exhaustive
  void junit3AloneIsTrimmed() {
    Example.JUNIT3.trimmed(Maven.current());
  }

  @EachTool
  @Exhaustive
  void theVintageEngineRunsExactlyTheKeptTests(BuildTool tool) {
    Example.JUNIT4.trimmed(tool, "vintage=true").doesNotSay("QuoteTest sets up");
  }

  @EachTool
  @Exhaustive
  void junit6RunsExactlyTheKeptTests(BuildTool tool) {
    Example.JUPITER.trimmed(tool, "junit.version=6.1.3");
  }

  @EachTool
  @Exhaustive
  void restAndShardsRunEachTestOnce(BuildTool tool) {
    for (Example example : List.of(Example.JUPITER, Example.JUNIT4, Example.TESTNG)) {
      // Parallel runs would teach the ledger that tests which overlap may share state.
      Project project = example.reduced(tool).withEnv("TSR_READ_ONLY", "true");
      List<String> all = project.test("tsr.mode=full").invocations();

      List<String> parts = new ArrayList<>(project.test("tsr.mode=rest").invocations());
      for (String shard : List.of("1/2", "2/2")) {
        parts.addAll(project.test("tsr.shard=" + shard).invocations());
      }

      assertThat(parts).containsExactlyInAnyOrderElementsOf(all);
    }
  }
}
