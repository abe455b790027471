package dev.tsr.it.assess;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tsr.it.harness.Build;
import dev.tsr.it.harness.Exhaustive;
import dev.tsr.it.harness.Goal;
import dev.tsr.it.harness.Installed;
import dev.tsr.it.harness.Maven;
import dev.tsr.it.harness.Project;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Real PIT on {@code projects/killers}, whose two methods have two mutants each. */
class MutationTest {
  private static final String JUNIT_4 = "framework=junit4";
  private static final String ADD_TEST = "src/junit4/java/calc/AddTest.java";

  /** Subtracting in place of adding is mutant 0, which adding zero cannot show. */
  private static final Map<String, List<Integer>> KILLS =
      Map.of(
          "calc.AddTest#small", List.of(0, 1),
          "calc.AddTest#zero", List.of(1),
          "calc.NegateTest#flips", List.of(2, 3));

  private final Project killers = Project.copy("killers", Maven.current());

  @ParameterizedTest
  @ValueSource(strings = {"jupiter", "junit4", "testng"})
  void everyKillerIsKnownAndPitRunsTheTestsAsTheBuildDoes(String framework) throws IOException {
    assess(killers, "framework=" + framework)
        .says("recorded 3 tests", "PIT has run 0 of 4 mutants", "of 4 mutants, 4 killed");

    assertThat(Stored.of(killers).kills()).isEqualTo(KILLS);
    assertThat(killers.path("excluded-test-ran")).doesNotExist();
    assertThat(killers.path("target").toFile().list((folder, name) -> name.startsWith("values-")))
        .as("a method's 100 invocations run in one launch")
        .hasSizeBetween(1, 30);
  }

  @Exhaustive
  @ParameterizedTest
  @MethodSource("jdks")
  void eachJdkGivesTheSameMatrixInAFolderWithAnOddName(Path jdk) throws IOException {
    Project odd = killers.checkOut("a b, (c)");
    assess(odd, JUNIT_4, "jvm=" + jdk.resolve("bin/java"));

    assertThat(Stored.of(odd).kills()).isEqualTo(KILLS);
  }

  @Test
  @Exhaustive
  void pitRunsAgainOnlyWhenTheCodeOrTheSampleChanges() throws IOException {
    assess(killers, JUNIT_4, "tsr.sample=2").says("of 2 mutants drawn from 4, 2 killed");
    killers.edit("src/main/java/calc/Calc.java", "return -a;", "return -a; // Flips the sign.");
    assess(killers, JUNIT_4, "tsr.sample=2")
        .says("is current", "its result stands")
        .doesNotSay("PIT has run");

    killers.edit("src/main/java/calc/Calc.java", "return -a;", "return 0 - a;");
    assess(killers, JUNIT_4, "tsr.sample=2").says("recorded 3 tests", "PIT has run");
    assess(killers, JUNIT_4).says("is current", "of 4 mutants, 4 killed");
    assertThat(Stored.of(killers).kills()).isEqualTo(KILLS);
  }

  @Test
  @Exhaustive
  void timeOutsAndKillsByAWholeClassAreCountedApart() throws IOException {
    killers.edit("pom.xml", "<scope>test</scope>", "<version>4.11</version><scope>test</scope>");
    killers.edit("pom.xml", "<version>7.5.1</version>", "");
    killers.edit(
        "src/main/java/calc/Calc.java",
        "return -a;",
        "while (Thread.currentThread() == null) {\n Thread.yield();\n }\n return -a;");

    assess(killers, JUNIT_4).says("2 killed, 1 timed out, 2 killed by no single test, 1 survived");

    assertThat(Stored.of(killers).mutants())
        .contains("calc/Calc.java:5 unattributed", "calc/Calc.java:9 timed-out");
  }

  @Test
  @Exhaustive
  void testsThatFailOnlyUnderPitAreNamedAndTheOthersStillCount() throws IOException {
    String onlyInSurefire = "System.getProperty(\"surefire.test.class.path\").length();";
    killers.edit(ADD_TEST, "assertEquals(5,", onlyInSurefire + " assertEquals(5,");

    assess(killers, JUNIT_4).says("fail under PIT without a mutant", "calc.AddTest#zero");

    assertThat(Stored.of(killers).kills())
        .containsEntry("calc.AddTest#zero", List.of())
        .containsEntry("calc.AddTest#small", List.of(0, 1));
  }

  @Exhaustive
  @Test
  void testsThatDependOnOthersAreNamedAndTheRestStillCount() throws IOException {
    Project bank = Project.copy("testng", Maven.current());

    assess(bank).says("without a mutant", "SessionTest#funds", "WithdrawalTest#withdraws");

    assertThat(Stored.of(bank).kills().get("bank.SessionTest#opens")).isNotEmpty();
  }

  @Test
  @Exhaustive
  void aPatternOfClassesMustMatchInALoneModuleButMayBeMeantForASibling() {
    killers.run(Goal.ASSESS, JUNIT_4, "tsr.mutate=clac.*").fails().says("matches no class");

    assess(Project.copy("modules", Maven.current()), "tsr.mutate=core.*")
        .says("tsr.mutate matches no class of util", "PIT has run", "tsr/assessments.html")
        .doesNotSay("matches no class of core");
  }

  static List<Path> jdks() {
    return Installed.paths("it.jdks");
  }

  /** The one strategy drops nothing, so no suite needs timing. */
  private static Build assess(Project project, String... arguments) {
    List<String> all = new ArrayList<>(List.of(arguments));
    all.add("tsr.strategies=prioritize:drop=0");
    return project.run(Goal.ASSESS, all.toArray(String[]::new)).passes();
  }
}
