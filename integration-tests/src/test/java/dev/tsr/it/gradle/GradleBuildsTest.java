package dev.tsr.it.gradle;

import static dev.tsr.it.Shop.ALL;
import static dev.tsr.it.Shop.KEPT;
import static dev.tsr.it.Shop.LAST_ITEM;
import static dev.tsr.it.Shop.ROUNDING;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tsr.it.Shop;
import dev.tsr.it.harness.Build;
import dev.tsr.it.harness.Exhaustive;
import dev.tsr.it.harness.Goal;
import dev.tsr.it.harness.Gradle;
import dev.tsr.it.harness.Maven;
import dev.tsr.it.harness.Project;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** What only a Gradle build can ask or do. */
class GradleBuildsTest {
  private static Project with(Project project, String script) {
    project.write("build.gradle", project.read("build.gradle") + script);
    return project;
  }

  private static Project reducedShop() {
    return Shop.reduced(Gradle.current());
  }

  @Test
  void aBuildThatNamesItsTestsIsNotTrimmed() {
    reducedShop().test("--tests", "PriceTest.roundsHalfUp").ranExactly(Set.of(ROUNDING));
  }

  @Test
  void aBuildThatLeadsToPublishingIsNotTrimmed() {
    String publishing =
        """
        apply(plugin: "maven-publish")
        group = "example"
        version = "1"
        publishing {
            publications { shop(MavenPublication) { from(components.java) } }
            repositories { maven { url = layout.buildDirectory.dir("repository") } }
        }
        tasks.register("ship") { dependsOn("test", "publish") }
        """;
    with(reducedShop(), publishing).run("ship").passes().ranExactly(ALL).says("publishes");
  }

  @Test
  void gradlePropertiesBeatTheBlock() {
    String block = "tsr { mode = 'full'; keep = ['tag:rounding']; maxFaultLoss = 1 }";
    Project shop = with(reducedShop(), block);
    shop.write("gradle.properties", "tsr.mode=trim");
    shop.test().ranExactly(KEPT, ROUNDING);
  }

  @Test
  void reducingHidesNoFailureFromAnotherTask() {
    Project shop = Shop.fresh(Gradle.current());
    Shop.breakRounding(shop);
    shop.run(Goal.REDUCE, "check").failsIn(ROUNDING);
    shop.reduce("tsr.skipVerify=true");
    assertThat(shop.selection().reason(ROUNDING)).contains("fail");
  }

  @Test
  void aRecordingGivesTheSameSelectionUnderMavenAndGradle() {
    Project shop = reducedShop();
    Project underMaven = shop.checkOut("shop").with(Maven.current());
    for (Project project : Set.of(shop, underMaven)) {
      project.delete(".tsr/selection.json");
      project.run(Goal.SELECT).passes();
    }
    assertThat(shop.read(".tsr/selection.json")).isEqualTo(underMaven.read(".tsr/selection.json"));
  }

  @Exhaustive
  @Test
  void projectsThatEachLoadThePluginShareOneSummaryAndOneExplanation() {
    Project modules = Project.copy("modules", Gradle.current());
    modules.write("build.gradle", "");
    String script = Shop.fresh(Gradle.current()).read("build.gradle");
    String library = script.replace("id(\"java\")", "id(\"java-library\")");
    // Another class path gives a project another class loader.
    String ownLoader = "buildscript { dependencies { classpath(files('other')) } }\n";
    modules.write("api/build.gradle", library);
    modules.write("core/build.gradle", library + "dependencies { api(project(':api')) }");
    modules.write("app/build.gradle", library + "dependencies { api(project(':core')) }");
    modules.write("util/other/marker.txt", "");
    modules.write("util/build.gradle", ownLoader + library);
    assertThat(modules.reduce("--parallel").output()).containsOnlyOnce("4 of 7 tests");
    Build explain = modules.run(Goal.EXPLAIN, "--test", "core.ScaleTest#passesFullMarks").passes();
    explain.says("dropped", "core.ScaleTest#passesAndFails");
  }

  @Exhaustive
  @Test
  void aTestSuiteOptsInAndJacocosGateKeepsItsNumbers() {
    String script =
        """
        apply(plugin: "jacoco")
        testing.suites.register("slowTest", JvmTestSuite) {
            sources.java.srcDirs = ["src/test/java"]
            dependencies { implementation(project()) }
            useJUnitJupiter("5.13.4")
        }
        tsr.executions.add("slowTest")
        test { maxParallelForks = 2; forkEvery = 1 }
        jacocoTestCoverageVerification.violationRules.rule {
            includes = ["shop.Price", "shop.Stock"]
            element = "CLASS"
            limit { counter = "BRANCH"; minimum = 1 }
        }
        """;
    Project shop = with(Shop.fresh(Gradle.current()), script);
    shop.reduce();
    assertThat(shop.selection().kept()).isEqualTo(KEPT);
    assertThat(shop.selection(".tsr/selection-slowTest.json").kept()).isEqualTo(KEPT);
    shop.test("slowTest", "jacocoTestCoverageVerification").ranExactly(KEPT);
    shop.run(Goal.TEST, "jacocoTestCoverageVerification", "tsr.mode=rest")
        .fails()
        .says("trimmed run", "-Ptsr.mode=full");
  }

  @Test
  void anEmptyShardPasses() {
    reducedShop().test("tsr.shard=1/1000").ranExactly(Set.of());
  }

  @Exhaustive
  @Test
  void theBlockIsTypedInKotlin() {
    Project shop = reducedShop();
    String script = shop.read("build.gradle").replace("withType(Test)", "withType<Test>()");
    shop.delete("build.gradle");
    shop.write(
        "build.gradle.kts",
        script + "tsr { guard = true; keep.add(\"shop.StockTest\"); maxCoverageLoss = 0.5 }");
    shop.test().ranExactly(KEPT, LAST_ITEM);
  }

  @Exhaustive
  @Test
  void anotherDependencyBringsEverythingBackButAFilterWithoutEffectDoesNot() {
    reducedShop().test("junit.version=5.12.2").ranExactly(ALL).says("the dependency org.junit");
    with(reducedShop(), "test.options.excludeTags('nightly')").test().ranExactly(KEPT);
  }

  @Exhaustive
  @Test
  void aTestThatEndsItsJvmSpoilsNoSelection() {
    Project shop = reducedShop();
    String selection = shop.read(".tsr/selection.json");
    shop.edit("src/test/java/shop/StockTest.java", "Thread.sleep(250)", "System.exit(0)");
    shop.run(Goal.REDUCE).fails();
    assertThat(shop.read(".tsr/selection.json")).isEqualTo(selection);
  }

  @Exhaustive
  @Test
  void testFixturesAndTheProjectsOwnJarAreGuardedClassByClass() {
    Project shop = with(Shop.fresh(Gradle.current()), "apply(plugin: 'java-test-fixtures')");
    shop.write("src/testFixtures/java/shop/Samples.java", "package shop; class Samples {}");
    shop.reduce();
    Shop.breakRounding(shop);
    shop.run(Goal.TEST).ranExactly(KEPT, ROUNDING).failsIn(ROUNDING);
  }
}
