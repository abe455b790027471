package dev.tsr.it.affected;

import static dev.tsr.it.affected.Affected.PRICE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tsr.it.Shop;
import dev.tsr.it.harness.Build;
import dev.tsr.it.harness.BuildTool;
import dev.tsr.it.harness.EachTool;
import dev.tsr.it.harness.Exhaustive;
import dev.tsr.it.harness.Maven;
import dev.tsr.it.harness.Project;
import dev.tsr.it.maven.Pom;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** The build's own JaCoCo report is that of a full run, whatever is skipped. */
class CoverageTest {
  private static final String JACOCO = "org.jacoco:jacoco-maven-plugin";
  private static final String STOCK = "src/main/java/shop/Stock.java";

  /** A build, with its report's counters for each line. */
  private record Covered(Build build, String report) {}

  private static Project withJacoco(Project project, BuildTool tool) {
    if (tool instanceof Maven) {
      String replaces = Pom.configuration("<append>false</append>");
      return Pom.withPlugins(
          project, Pom.plugin(JACOCO, Pom.executing("prepare-agent") + replaces));
    }
    Affected.append(
        project,
        "build.gradle",
        "apply(plugin: 'jacoco'); jacocoTestReport.reports.xml.required = true");
    return project;
  }

  private static Covered cover(Project project, BuildTool tool, String setting) {
    boolean isMaven = tool instanceof Maven;
    Build build = project.test(isMaven ? "jacoco:report" : "jacocoTestReport", setting);
    return new Covered(
        build,
        counters(
            project,
            isMaven
                ? "target/site/jacoco/jacoco.xml"
                : "build/reports/jacoco/test/jacocoTestReport.xml"));
  }

  private static String counters(Project project, String report) {
    return project.read(report).replaceAll("<sessioninfo [^>]*>", "").replace("><", ">\n<");
  }

  private static Build assertWhole(Project project, BuildTool tool) {
    Covered selected = cover(project, tool, "tsr.skip=false");
    assertThat(selected.report).isEqualTo(cover(project, tool, "tsr.skip=true").report);
    return selected.build;
  }

  @Test
  @Exhaustive
  void aShutdownHookCoversWhatItDidInTimeForJacocosFile() {
    Maven tool = Maven.current();
    Project shop = withJacoco(Affected.project("shop", tool), tool);
    shop.write(
        "src/main/java/shop/Closing.java",
        """
        package shop;
        class Closing extends Thread {
          @Override public void run() {
            lock();
            java.util.concurrent.locks.LockSupport.parkNanos(1_000_000_000);
            sweep();
          }
          void lock() {}
          void sweep() {}
        }
        """);
    shop.write(
        "src/test/java/shop/ClosingTest.java",
        "package shop; class ClosingTest { @org.junit.jupiter.api.Test void plans() {"
            + " Runtime.getRuntime().addShutdownHook(new Closing()); } }");
    String first = cover(shop, tool, "tsr.skip=false").report;

    Covered again = cover(shop, tool, "tsr.skip=false");
    Affected.ranNothing(again.build);
    assertThat(again.report).isEqualTo(first);
  }

  @Test
  @Exhaustive
  void whatAFinalizerCoversCountsForTheTestThatMadeTheObject() {
    Maven tool = Maven.current();
    Project shop = withJacoco(Affected.project("shop", tool), tool);
    shop.edit(
        "pom.xml",
        "<build>",
        "<properties><surefire.runOrder>alphabetical</surefire.runOrder></properties><build>");
    shop.write(
        "src/main/java/shop/Till.java",
        "package shop; class Till { boolean closed;"
            + " @Override protected void finalize() { closed = true; } }");
    String test = "package shop; class %sTest { @org.junit.jupiter.api.Test void runs() { %s } }";
    shop.write("src/test/java/shop/YLeaksTest.java", test.formatted("YLeaks", "new Till();"));
    String collects = "src/test/java/shop/ZCollectsTest.java";
    shop.write(collects, test.formatted("ZCollects", "System.gc(); System.runFinalization();"));
    cover(shop, tool, "tsr.skip=false");

    shop.edit(collects, "System.gc();", "System.gc(); System.gc();");
    assertWhole(shop, tool).ranExactly(Set.of("shop.ZCollectsTest#runs"));
  }

  @EachTool
  void theProbesOfSkippedTestsFollowTheirMethodsIntoAChangedClass(BuildTool tool) {
    Project shop = withJacoco(Affected.project("shop", tool), tool);
    String first = cover(shop, tool, "tsr.skip=false").report;
    Covered again = cover(shop, tool, "tsr.skip=false");
    Affected.ranNothing(again.build);
    assertThat(again.report).contains("cb=\"2\"").isEqualTo(first);

    Affected.editPrice(shop);
    String unused = "int spare(int count) {\n return count > left ? 0 : left - count;\n}\n";
    shop.edit(STOCK, "  public boolean reserve", unused + "  public boolean reserve");
    assertWhole(shop, tool).ranExactly(PRICE);
  }

  @Exhaustive
  @EachTool
  void aLineBreakThatMovesProbesBringsTheMethodsTestsBack(BuildTool tool) {
    Project shop = withJacoco(Affected.project("shop", tool), tool);
    shop.edit(STOCK, "left -= count;", "left -= count; toString();");
    shop.test();
    shop.edit(STOCK, "; toString();", ";\ntoString();");
    assertWhole(shop, tool).ranExactly(Affected.STOCK).says("2 for Stock.reserve");
  }

  @Exhaustive
  @EachTool
  void kotlinsProbesSurviveToo(BuildTool tool) {
    Project kotlin = Affected.project("kotlin", tool);
    if (tool instanceof Maven) {
      kotlin.edit(
          "pom.xml",
          "<plugins>",
          "<plugins>"
              + Pom.plugin(
                  JACOCO,
                  Pom.executing("prepare-agent") + Pom.configuration("<append>false</append>")));
    } else {
      withJacoco(kotlin, tool);
    }
    kotlin.test();
    Affected.ranNothing(assertWhole(kotlin, tool));
  }

  @Test
  @Exhaustive
  void anAggregateReportHasWhatSkippedTestsCoverInSiblings() {
    String agent = Pom.executing("prepare-agent");
    Project modules =
        Pom.withPlugins(
            Affected.project("modules", Maven.current()),
            Pom.plugin(JACOCO, agent + Pom.configuration("<append>false</append>")));
    String report = "app/target/site/jacoco-aggregate/jacoco.xml";
    modules.test();
    modules.edit("core/src/main/java/core/Scale.java", "public class", "\n\npublic class");
    Affected.ranNothing(modules.test("jacoco:report-aggregate"));
    String selected = counters(modules, report);
    modules.test("jacoco:report-aggregate", "tsr.skip=true");
    assertThat(selected).contains("core/Scale").isEqualTo(counters(modules, report));
  }

  @Exhaustive
  @EachTool
  void quickSaysThatItsCoverageIsPartial(BuildTool tool) {
    Project shop = withJacoco(Affected.project("shop", tool), tool);
    shop.test().ranExactly(Shop.ALL);
    Affected.editPrice(shop);
    shop.test("tsr.mode=quick")
        .ranExactly(Set.of("shop.PriceTest#addsTaxUnlessFree"))
        .says("coverage is partial");
  }
}
