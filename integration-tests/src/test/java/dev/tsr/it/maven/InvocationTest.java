package dev.tsr.it.maven;

import static dev.tsr.it.Shop.ALL;
import static dev.tsr.it.Shop.KEPT;
import static dev.tsr.it.Shop.ROUNDING;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tsr.it.Shop;
import dev.tsr.it.harness.Exhaustive;
import dev.tsr.it.harness.Goal;
import dev.tsr.it.harness.Maven;
import dev.tsr.it.harness.Project;
import dev.tsr.it.harness.RunningBuild;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** However Maven is started, tsr hears of it, and leaves no test out by mistake. */
class InvocationTest {
  private static final String NO_UPLOAD = "maven.deploy.skip=true";
  private static final String NO_INSTALL = "maven.install.skip=true";

  private static Project reducedShop() {
    return Shop.reduced(Maven.current());
  }

  @Exhaustive
  @Test
  void aPropertyOfMavensOwnJvmIsASetting() {
    Project shop = reducedShop().withEnv("MAVEN_OPTS", "-Dtsr.mode=full");
    shop.test().ranExactly(ALL);
    shop.test("tsr.mode=trim").ranExactly(KEPT);
  }

  @Test
  void aDefaultGoalThatDeploysRunsAllTests() {
    Project shop = reducedShop();
    shop.edit(
        "pom.xml", "</project>", "<build><defaultGoal>deploy</defaultGoal></build></project>");
    shop.run("--errors", NO_UPLOAD, NO_INSTALL).passes().ranExactly(ALL).says("publishes");
  }

  @Exhaustive
  @Test
  void onlyAModeThatIsTypedTrimsABuildThatDeploys() {
    Project shop = reducedShop().with(Maven.version("3.9"));
    Project standing = shop.withEnv("MAVEN_ARGS", "-Dtsr.mode=trim");
    standing.run("deploy", NO_UPLOAD, NO_INSTALL).passes().ranExactly(ALL);
    shop.write(".mvn/maven.config", "-Dtsr.mode=trim");
    shop.run("deploy", NO_UPLOAD, NO_INSTALL).passes().ranExactly(ALL);
    shop.run("deploy", NO_UPLOAD, NO_INSTALL, "tsr.mode=trim").passes().ranExactly(KEPT);
  }

  @Exhaustive
  @Test
  void theTestsThatFailedLastAreNotTrimmed() {
    Project shop = reducedShop().with(Maven.version("3.9"));
    Shop.breakRounding(shop);
    String surefire = "surefire.version=3.7.0";
    shop.run(Goal.TEST, surefire, "tsr.skip=true").failsIn(ROUNDING);
    shop.run(Goal.TEST, surefire, "tsr.guard=false", "surefire.runLastFailed=true")
        .failsIn(ROUNDING);
  }

  @Test
  void aSelectorInThePomExcludesNothingWhenAllTestsAreToRun() {
    String selector = "<excludesFile>.tsr/surefire-excludes.txt</excludesFile>";
    Project shop = Pom.withPlugins(reducedShop(), Pom.surefire(selector));
    shop.test("forkCount=0").ranExactly(ALL);
    shop.test("tsr.native.library=" + shop.path("pom.xml")).ranExactly(ALL);
  }

  @Exhaustive
  @Test
  void testsThatMovedToAnotherExecutionAreNamed() {
    Project shop =
        Pom.withPlugins(
            reducedShop(),
            Pom.plugin(
                "org.apache.maven.plugins:maven-surefire-plugin",
                """
                <executions>
                  <execution><id>default-test</id><phase>none</phase></execution>
                  <execution><id>unit</id><goals><goal>test</goal></goals></execution>
                </executions>
                """));
    shop.test().ranExactly(ALL).says("`unit` in shop", "-Dtsr.executions=unit");
    shop.run(Goal.REDUCE).fails().says("-Dtsr.executions=unit");
  }

  @Exhaustive
  @Test
  void pathsWithCommasAreSeveralPaths() {
    Project shop = reducedShop();
    shop.write("one/unused.txt", "");
    shop.write("two/limit.txt", "1");
    shop.write(
        "src/test/java/shop/LimitTest.java",
        """
        package shop;
        class LimitTest {
          @org.junit.jupiter.api.Test
          void isOne() throws Exception {
            assert getClass().getResourceAsStream("/limit.txt").read() == '1';
          }
        }
        """);
    String[] flags = {"tsr.mode=affected", "maven.test.additionalClasspath=one,two"};
    shop.test(flags);
    shop.test(flags).ranExactly(Set.of());
    shop.write("two/limit.txt", "2");
    shop.run(Goal.TEST, flags).failsIn("shop.LimitTest#isOne");
  }

  @Exhaustive
  @Test
  void twoBuildsInOneCheckoutKeepToTheirOwnWork() {
    Project shop = Shop.fresh(Maven.current());
    shop.run("test-compile").passes();
    RunningBuild first = shop.start("test", "tsr.shard=1/2");
    String both = shop.test("tsr.shard=2/2").output() + first.finish().passes().output();
    for (String name : List.of("Label", "Price", "Stock")) {
      assertThat(both).containsOnlyOnce("Running shop." + name + "Test");
    }

    RunningBuild reduce = shop.start("tsr:reduce");
    shop.test("tsr.mode=affected");
    shop.test("tsr.mode=full");
    reduce.finish().passes();
    assertThat(shop.selection().kept()).isEqualTo(KEPT);
  }
}
