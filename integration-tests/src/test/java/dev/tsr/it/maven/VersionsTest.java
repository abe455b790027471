package dev.tsr.it.maven;

import static dev.tsr.it.Shop.ALL;
import static dev.tsr.it.Shop.KEPT;

import dev.tsr.it.Shop;
import dev.tsr.it.harness.Exhaustive;
import dev.tsr.it.harness.Goal;
import dev.tsr.it.harness.Installed;
import dev.tsr.it.harness.Maven;
import dev.tsr.it.harness.Project;
import java.nio.file.Path;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Reducing and trimming hold from the oldest supported versions to the newest. */
@Exhaustive
class VersionsTest {
  private static Path jdk(int version) {
    return Installed.paths("it.jdks").stream()
        .filter(path -> path.toString().contains("jdk-" + version))
        .findAny()
        .orElseThrow();
  }

  private static String testJvm(int version) {
    return "jvm=" + jdk(version).resolve("bin/java");
  }

  @ParameterizedTest(name = "Maven {0} on Java {1}, Surefire {2}, tests on Java {3}")
  @CsvSource({
    "3.6, 8, 2.22.2, 8, false",
    "3.9, 11, 3.0.0-M5, 11, false",
    "3.8, 17, 3.0.0, 21, true",
    "3.9, 21, 3.2.5, 17, true",
    "3.8, 11, 3.6.1, 25, true",
    "3.9, 25, 3.6.1, 8, true",
    "4.0, 21, 3.7.0, 17, true"
  })
  void thePluginTrimsAndTheSelectorNeverBreaksABuild(
      String maven, int buildJava, String surefire, int testJava, boolean excludesMethods) {
    Project plain = Shop.fresh(Maven.version(maven));
    plain.edit("../pom.xml", "<surefire.version>3.5.6<", "<surefire.version>" + surefire + "<");
    if (surefire.startsWith("2.")) {
      // Its launcher finds no test of a newer JUnit, with tsr or without.
      plain.edit("../pom.xml", "<junit.version>5.13.4<", "<junit.version>5.9.3<");
    }
    // This JVM downloads Surefire, since a fetched JDK may not trust the repository's certificate.
    plain.test("withoutTsr=true").ranExactly(ALL);
    Project shop = plain.withEnv("JAVA_HOME", jdk(buildJava).toString());
    shop.reduce(testJvm(testJava));
    shop.test(testJvm(testJava)).ranExactly(KEPT);
    shop.test(
            testJvm(testJava),
            "withoutTsr=true",
            "surefire.excludesFile=.tsr/surefire-excludes.txt")
        .ranExactly(excludesMethods ? KEPT : ALL);
  }

  @ParameterizedTest(name = "Maven {0}")
  @ValueSource(strings = {"3.6", "4.0"})
  void aReactorIsReducedExplainedAndSkipped(String maven) {
    Project modules = Project.copy("modules", Maven.version(maven));
    modules.reduce().says("4 of 7 tests", "the whole build's report: target/tsr/report.html");
    modules.test("tsr.mode=affected").ranExactly(Set.of());
    modules.edit(
        "util/src/test/java/util/NamesTest.java",
        "class NamesTest {",
        "class NamesTest { @Test void fresh() {}");
    modules.run(Goal.EXPLAIN, "tsr.mode=affected").passes().says("1 new");
    modules.test("tsr.mode=affected").ranExactly(Set.of("util.NamesTest#fresh"));
  }

  @Test
  void anotherMajorVersionOfTheTestJvmBringsEverythingBack() {
    Shop.reduced(Maven.current()).test(testJvm(8)).ranExactly(ALL).says("the Java version");
  }
}
