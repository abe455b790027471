package dev.tsr.it.affected;

import static dev.tsr.it.Shop.ALL;
import static dev.tsr.it.Shop.LAST_ITEM;
import static dev.tsr.it.Shop.ROUNDING;
import static dev.tsr.it.affected.Affected.PRICE;
import static dev.tsr.it.affected.Affected.ranNothing;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tsr.it.Shop;
import dev.tsr.it.harness.Build;
import dev.tsr.it.harness.BuildTool;
import dev.tsr.it.harness.EachTool;
import dev.tsr.it.harness.EachToolIfExhaustive;
import dev.tsr.it.harness.Exhaustive;
import dev.tsr.it.harness.Goal;
import dev.tsr.it.harness.Maven;
import dev.tsr.it.harness.Project;
import dev.tsr.it.maven.Pom;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Other agents, other threads and other JVMs in the same run. */
class NeighboursTest {
  /** The run's report, as text. */
  private static String coverage(Project project, BuildTool tool, String argument) {
    if (tool instanceof Maven) {
      project.test("jacoco:report", argument);
      return project.read("target/site/jacoco/jacoco.csv");
    }
    project.test("jacocoTestReport", argument);
    return project.read("build/reports/jacoco/test/jacocoTestReport.csv");
  }

  @EachToolIfExhaustive
  @Exhaustive
  void theBuildsOwnJacocoAndMockitoWorkAsWithoutTsr(BuildTool tool) {
    Project calc = Affected.project("jupiter", tool);
    calc.delete("src/test/resources/junit-platform.properties");
    if (tool instanceof Maven) {
      Pom.withPlugins(
          calc,
          Pom.plugin(
              "org.jacoco:jacoco-maven-plugin",
              Pom.executing("prepare-agent") + Pom.configuration("<append>false</append>")));
    } else {
      Affected.append(
          calc,
          "build.gradle",
          "apply(plugin: 'jacoco'); jacocoTestReport.reports.csv.required = true");
    }
    assertThat(coverage(calc, tool, "tsr.skip=true"))
        .isEqualTo(coverage(calc, tool, "tsr.skip=false"));

    String bill = "calc.BillTest#asksTheCalculator";
    calc.edit("src/main/java/calc/Bill.java", "(net, tax)", "(tax, net)");
    calc.run(Goal.TEST).ranExactly(Set.of(bill)).failsIn(bill);
  }

  /** Lincheck retransforms all loaded classes, and keeps one result for each name. */
  @Test
  @Exhaustive
  void lincheckWorksBesideJacoco() {
    Project bank = SharedStateTest.bankWith("org.jetbrains.kotlinx:lincheck-jvm:2.34");
    Pom.withPlugins(
        bank, Pom.plugin("org.jacoco:jacoco-maven-plugin", Pom.executing("prepare-agent")));
    bank.write(
        SharedStateTest.TESTS + "QueueTest.java",
        """
        package bank;
        import org.jetbrains.kotlinx.lincheck.LinChecker;
        import org.jetbrains.kotlinx.lincheck.annotations.Operation;
        import org.jetbrains.kotlinx.lincheck.strategy.stress.StressOptions;
        public class QueueTest {
          int ticket;
          @Operation public synchronized int next() { return ++ticket; }
          @org.junit.jupiter.api.Test void givesEachTicketOnce() {
            LinChecker.check(getClass(), new StressOptions().iterations(1).invocationsPerIteration(5));
          }
        }
        """);
    assertThat(bank.test().ran()).contains("bank.QueueTest#givesEachTicketOnce");
    Affected.ranNothing(bank.test());
  }

  /** Two invocations wait for each other, so they pass only side by side. */
  @EachToolIfExhaustive
  void parallelTestsStayParallelAndMissNoFault(BuildTool tool) {
    Project shop = Affected.project("shop", tool);
    shop.write(
        "src/test/resources/junit-platform.properties",
        """
        junit.jupiter.execution.parallel.enabled=true
        junit.jupiter.execution.parallel.mode.default=concurrent
        junit.jupiter.execution.parallel.config.strategy=fixed
        junit.jupiter.execution.parallel.config.fixed.parallelism=4
        """);
    shop.write(
        "src/test/java/shop/MeetingTest.java",
        """
        package shop;

        import java.util.concurrent.*;

        class MeetingTest {
          static final CyclicBarrier BOTH = new CyclicBarrier(2);

          @org.junit.jupiter.api.RepeatedTest(2)
          void meets() throws Exception {
            BOTH.await(2, TimeUnit.MINUTES);
          }
        }
        """);
    assertThat(shop.test().invocations()).hasSize(ALL.size() + 2);
    ranNothing(shop.test());

    Shop.breakRounding(shop);
    shop.edit("src/main/java/shop/Stock.java", "count > left", "count >= left");
    Build broken = shop.run(Goal.TEST).fails();
    // Surefire may file a parallel test under another class.
    assertThat(broken.failed())
        .map(id -> id.substring(id.indexOf('#')))
        .containsExactlyInAnyOrder(
            ROUNDING.substring(ROUNDING.indexOf('#')), LAST_ITEM.substring(LAST_ITEM.indexOf('#')));
  }

  @EachTool
  @Exhaustive
  void severalForksLearnAsOneDoes(BuildTool tool) {
    Project shop = Affected.project("shop", tool);
    Affected.append(shop, "build.gradle", "test.maxParallelForks = 2");
    assertThat(Affected.testJvms(shop.test("forkCount=2").ranExactly(ALL))).isEqualTo(2);
    ranNothing(shop.test("forkCount=2"));
    Affected.editPrice(shop);
    shop.test("forkCount=2").ranExactly(PRICE);
  }

  @EachTool
  @Exhaustive
  void testsThatAnEarlyStopLeftOutRunNextTime(BuildTool tool) {
    Project shop = Affected.learnedShop(tool);
    String stop = tool instanceof Maven ? "surefire.skipAfterFailureCount=1" : "--fail-fast";
    Shop.breakRounding(shop);
    shop.edit("src/main/java/shop/Stock.java", "count > left", "count >= left");
    shop.run(Goal.TEST, stop).fails();
    shop.run(Goal.TEST).failsIn(ROUNDING, LAST_ITEM);
  }
}
