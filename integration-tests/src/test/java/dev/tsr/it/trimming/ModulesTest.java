package dev.tsr.it.trimming;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tsr.it.harness.Build;
import dev.tsr.it.harness.BuildTool;
import dev.tsr.it.harness.EachToolIfExhaustive;
import dev.tsr.it.harness.Exhaustive;
import dev.tsr.it.harness.Goal;
import dev.tsr.it.harness.Maven;
import dev.tsr.it.harness.Project;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ModulesTest {
  private static final String BOUNDARY = "app.LetterTest#passesAtHalfMarks";
  private static final String FULL_MARKS = "core.ScaleTest#passesFullMarks";
  private static final Set<String> APP =
      Set.of("app.LetterTest#namesThePupil", "app.LetterTest#reportsAFailure");
  private static final String CORE = "core.ScaleTest#passesAndFails";
  private static final String UTIL = "util.NamesTest#takesTheFirstLetter";

  @EachToolIfExhaustive
  void eachModuleIsTrimmedAndASiblingsClassesCount(BuildTool tool) {
    Project modules = Project.reduced("modules", tool);
    assertThat(modules.selection("app/.tsr/selection.json").kept()).isEqualTo(APP);
    modules.test().ranExactly(APP, CORE, UTIL);
  }

  @Exhaustive
  @EachToolIfExhaustive
  void aFaultInASiblingBringsBackTheTestsOfItsUsersOnly(BuildTool tool) {
    Project modules = Project.reduced("modules", tool);
    modules.edit("core/src/main/java/core/Scale.java", ">= 50", "> 50");
    Build build = modules.run(Goal.TEST).failsIn(BOUNDARY);
    assertThat(build.ran()).doesNotContain("util.NamesTest#keepsItsCase");
  }

  @Exhaustive
  @Test
  void aPartOfTheReactorIsTrimmedAlikeWithSiblingsAsFoldersOrAsJars() {
    Project modules = Project.reduced("modules", Maven.current());
    modules.test("-pl", "app", "-am").ranExactly(APP, CORE);
    modules.run("package", "-pl", "app", "-am").passes().ranExactly(APP, CORE);
  }

  @Exhaustive
  @Test
  void aModuleBuiltAloneIsGuardedAgainstItsInstalledSiblings() {
    Project modules = Project.reduced("modules", Maven.current());
    modules.run("install", "-f", "../pom.xml").passes();
    modules.run("install", "-pl", "core", "-am", "skipTests=true").passes();
    modules.test("-pl", "app").ranExactly(APP);

    modules.edit("core/src/main/java/core/Scale.java", ">= 50", "> 50");
    modules.run("install", "-pl", "core", "skipTests=true").passes();
    modules.run(Goal.TEST, "-pl", "app").failsIn(BOUNDARY);
  }

  @Exhaustive
  @Test
  void aParallelBuildChoosesTheSameAndSumsUpOnce() {
    Project modules = Project.copy("modules", Maven.current());
    Build reduce = modules.reduce("-T", "3", "tsr.dir=ci-cache");
    assertThat(reduce.output()).containsOnlyOnce("4 of 7 tests").doesNotContain("thread-safe");
    assertThat(modules.selection("ci-cache/core/selection.json").dropped())
        .containsExactly(FULL_MARKS);
    modules.test("-T", "3", "tsr.dir=ci-cache").ranExactly(APP, CORE, UTIL).says("4 of 7 tests");
  }

  @Exhaustive
  @Test
  void everyModuleHasASelectorEvenOneWithoutTests() {
    Project.reduced("modules", Maven.current())
        .test("withoutTsr=true", "surefire.excludesFile=.tsr/surefire-excludes.txt")
        .ranExactly(APP, CORE, UTIL);
  }
}
