package dev.tsr.it.gradle;

import static dev.tsr.it.Shop.ALL;
import static dev.tsr.it.Shop.KEPT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tsr.it.Shop;
import dev.tsr.it.harness.Exhaustive;
import dev.tsr.it.harness.Goal;
import dev.tsr.it.harness.Gradle;
import dev.tsr.it.harness.Project;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Builds of several projects, and what Gradle is making stricter. */
class GradleProjectsTest {
  private static void append(Project project, String file, String text) {
    project.write(file, project.read(file) + "\n" + text + "\n");
  }

  @Exhaustive
  @Test
  void isolatedProjectsAreReducedAndEachReadsItsOwnProperties() {
    Project modules = Project.copy("modules", Gradle.current());
    modules.write("build.gradle", "");
    String script = Shop.fresh(Gradle.current()).read("build.gradle");
    String library = script.replace("id(\"java\")", "id(\"java-library\")");
    modules.write("api/build.gradle", library);
    modules.write("core/build.gradle", library + "dependencies { api(project(':api')) }");
    modules.write("app/build.gradle", library + "dependencies { api(project(':core')) }");
    modules.write("util/build.gradle", library);
    String isolated = "-Dorg.gradle.unsafe.isolated-projects=true";
    assertThat(modules.reduce(isolated).output()).containsOnlyOnce("4 of 7 tests");

    modules.write("core/gradle.properties", "tsr.mode=full");
    assertThat(modules.test(isolated).ran())
        .containsAll(modules.selection("core/.tsr/selection.json").all())
        .doesNotContainAnyElementsOf(modules.selection("util/.tsr/selection.json").dropped());
  }

  @Exhaustive
  @Test
  void anIncludedBuildGetsTheCommandLinesProperties() {
    Project shop = Shop.reduced(Gradle.current());
    shop.write("outer/settings.gradle", "includeBuild('..')");
    shop.run(":shop:test", "--project-dir", "outer").passes().ranExactly(KEPT);
    shop.withEnv("TSR_MODE", "trim")
        .run(":shop:test", "--project-dir", "outer", "tsr.mode=full")
        .passes()
        .ranExactly(ALL);
  }

  @Test
  void aScriptThatSetsAllJvmArgumentsGetsAFullRunAfterATrimmedOne() {
    Project shop = Shop.reduced(Gradle.current());
    append(shop, "build.gradle", "test { jvmArgumentProviders.clear() }");
    shop.test().ranExactly(KEPT);
    shop.test("tsr.mode=full").ranExactly(ALL);
  }

  @Exhaustive
  @Test
  void noPropertyOfTheTaskChangesWhileItRuns() {
    Project shop = Shop.fresh(Gradle.current());
    append(
        shop,
        "build.gradle",
        """
        gradle.taskGraph.whenReady {
            def state = { [it.jvmArgumentProviders.size(), it.ignoreFailures, it.failFast,
                it.filter.excludePatterns, it.filter.failOnNoMatchingTests].toString() }.dehydrate()
            def planned = state(test)
            test.doLast { assert state(it) == planned }
        }
        """);
    shop.reduce();
    shop.test().ranExactly(KEPT);
    shop.test("tsr.mode=affected").ranExactly(Set.of());
  }

  @Test
  void aTaskThatFindsNoTestByItselfStillFails() {
    Project shop = Shop.fresh(Gradle.current());
    append(shop, "build.gradle", "test.filter.includeTestsMatching('NoSuchTest')");
    shop.run(Goal.TEST).fails().says("No tests found");
  }
}
