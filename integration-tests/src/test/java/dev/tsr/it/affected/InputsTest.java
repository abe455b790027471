package dev.tsr.it.affected;

import dev.tsr.it.harness.Exhaustive;
import dev.tsr.it.harness.Goal;
import dev.tsr.it.harness.Io;
import dev.tsr.it.harness.Maven;
import dev.tsr.it.harness.Project;
import dev.tsr.it.maven.Pom;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Inputs that only show in a real application, or over several builds. */
class InputsTest {
  private static final List<String> PER_RUN =
      List.of("GITHUB_RUN_ID", "RUNNER_NAME", "CI_JOB_ID", "BUILD_NUMBER", "NODE_NAME", "HOSTNAME");

  /** Another checkout, as a CI system would make it for a run. */
  private static Project inRun(Project project, String run, Path temporary) {
    Project copy = project.checkOut("workspace-" + run);
    for (String name : PER_RUN) {
      copy = copy.withEnv(name, run);
    }
    Path folder = Io.get(() -> Files.createDirectory(temporary.resolve(run)));
    return copy.withEnv("JAVA_TOOL_OPTIONS", "-Djava.io.tmpdir=" + folder);
  }

  /**
   * Another run with unrelated settings runs nothing, and one with this variable fails all tests.
   */
  private static void checkOnlyThisVariableCounts(
      Project project, String name, String value, Path temporary) {
    Project first = inRun(project, "1", temporary);
    Set<String> all = first.test().ran();

    Project second = inRun(first, "2", temporary).withEnv("UNRELATED", "new");
    Affected.ranNothing(second.test("unrelated=new"));

    second.withEnv(name, value).run(Goal.TEST).fails().ranExactly(all).says("the variable " + name);
  }

  @Test
  void springDependsOnTheSettingsThatItLooksUpAndNoOthers(@TempDir Path temporary) {
    Project greet = Affected.project("spring-boot", Maven.current());
    // No lookup spells it so: Spring finds it in its copy of all variables.
    checkOnlyThisVariableCounts(greet, "SPRING_MAIN_BANNER_MODE", "no-such-mode", temporary);
  }

  @Test
  @Exhaustive
  void springCloudSearchesAllSettingsOnlyForValuesToDecrypt(@TempDir Path temporary) {
    Project greet = Affected.project("spring-boot", Maven.current());
    Pom.withDependency(greet, "org.springframework.cloud:spring-cloud-context:4.3.0");
    checkOnlyThisVariableCounts(greet, "UNRELATED", "{cipher}1f", temporary);
  }

  @Test
  @Exhaustive
  void lookingUpEachListedVariableIsAWalkButSpellingOneIsNot(@TempDir Path temporary) {
    Project bank = Affected.project("bank", Maven.current());
    bank.write(
        "src/test/java/bank/VariablesTest.java",
        """
        package bank;
        import org.junit.jupiter.api.Test;
        class VariablesTest {
          @Test void lists() { System.getenv().keySet().forEach(System::getenv); }
          @Test void spells() { System.getenv().keySet().forEach(System::getenv); System.getenv("CI_JOB_ID"); }
        }
        """);
    Project first = inRun(bank, "1", temporary);
    first.test();

    first.withEnv("CI_JOB_ID", "2").test().ranExactly(Set.of("bank.VariablesTest#spells"));
  }

  @Test
  @Exhaustive
  void whatTestsLeaveBehindHoldsOnceTheyHavePassedFromIt() {
    Project shop = Affected.learnedShop(Maven.current());
    String visits = "shop.VisitsTest#counts";
    shop.write(
        "src/test/java/shop/VisitsTest.java",
        """
        package shop;

        import java.nio.file.*;

        class VisitsTest {
          @org.junit.jupiter.api.Test
          void counts() throws Exception {
            Path log = Paths.get("target/visits.log");
            Files.write(log, new byte[] {'x'}, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
            org.junit.jupiter.api.Assertions.assertEquals('x', Files.readAllBytes(log)[0]);
          }
        }
        """);
    shop.test().ranExactly(Set.of(visits));
    shop.test().ranExactly(Set.of(visits));
    Affected.ranNothing(shop.test());

    shop.write("target/visits.log", "by someone else");
    shop.run(Goal.TEST).failsIn(visits);
  }
}
