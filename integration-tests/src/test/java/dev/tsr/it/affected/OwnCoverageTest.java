package dev.tsr.it.affected;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tsr.it.harness.Build;
import dev.tsr.it.harness.BuildTool;
import dev.tsr.it.harness.EachTool;
import dev.tsr.it.harness.Exhaustive;
import dev.tsr.it.harness.Maven;
import dev.tsr.it.harness.Project;
import dev.tsr.it.maven.Pom;
import java.util.Set;

/** The tests that run leave JaCoCo what they would without tsr, whatever else is in their JVM. */
class OwnCoverageTest {
  private static final String LARGE = "greet.TableTest#isFilled";

  @EachTool
  @Exhaustive
  void anApplicationKeepsItsCoverageEvenInAMethodTooLargeToFollow(BuildTool tool) {
    Project project = Affected.project("spring-boot", tool);
    if (tool instanceof Maven) {
      String agent = Pom.executing("prepare-agent") + Pom.configuration("<append>false</append>");
      Pom.withPlugins(project, Pom.plugin("org.jacoco:jacoco-maven-plugin", agent));
    } else {
      String jacoco = "apply(plugin: 'jacoco'); jacocoTestReport.reports.xml.required = true";
      Affected.append(project, "build.gradle", jacoco);
    }
    // JaCoCo's probes fit into this method, but not those of tsr beside them.
    project.write(
        "src/main/java/greet/Table.java",
        "package greet; class Table { static void row() {} static void fill() {\n"
            + "row();\n".repeat(5000)
            + "} }");
    project.write(
        "src/test/java/greet/TableTest.java",
        "package greet; class TableTest {"
            + " @org.junit.jupiter.api.Test void isFilled() { Table.fill(); } }");

    cover(project, tool, "tsr.skip=true");
    String plain = counters(project, tool);
    assertThat(plain).containsPattern("(?s)<sourcefile name=\"Greeter.java\">[^/]*ci=\"[1-9]");

    assertThat(cover(project, tool, "tsr.skip=false").ran()).hasSize(4);
    assertThat(counters(project, tool)).isEqualTo(plain);

    // A new file that no test reads makes Gradle run the task again.
    project.write("src/test/resources/unread.txt", "");
    cover(project, tool, "tsr.skip=false").ranExactly(Set.of(LARGE));
    assertThat(counters(project, tool)).isEqualTo(plain);
  }

  private static Build cover(Project project, BuildTool tool, String setting) {
    String report = tool instanceof Maven ? "jacoco:report" : "jacocoTestReport";
    return project.test(report, setting).passes();
  }

  private static String counters(Project project, BuildTool tool) {
    String report =
        tool instanceof Maven
            ? "target/site/jacoco/jacoco.xml"
            : "build/reports/jacoco/test/jacocoTestReport.xml";
    return project.read(report).replaceAll("<sessioninfo [^>]*>", "").replace("><", ">\n<");
  }
}
