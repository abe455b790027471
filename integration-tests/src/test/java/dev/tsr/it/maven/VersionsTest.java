package dev.tsr.it.maven;

import static dev.tsr.it.Shop.ALL;
import static dev.tsr.it.Shop.KEPT;

import dev.tsr.it.Shop;
import dev.tsr.it.harness.Exhaustive;
import dev.tsr.it.harness.Installed;
import dev.tsr.it.harness.Maven;
import dev.tsr.it.harness.Project;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Reducing and trimming hold from the oldest supported versions to the newest. */
@Exhaustive
class VersionsTest {
  private static Path installed(String property, String name) {
    return Installed.paths(property).stream()
        .filter(path -> path.toString().contains(name))
        .findAny()
        .orElseThrow();
  }

  private static Path jdk(int version) {
    return installed("it.jdks", "jdk-" + version);
  }

  private static String testJvm(int version) {
    return "jvm=" + jdk(version).resolve("bin/java");
  }

  @ParameterizedTest(name = "Maven {0} on Java {1}, Surefire {2}, tests on Java {3}")
  @CsvSource({
    "3.8, 8, 2.22.2, 8, false",
    "3.9, 11, 3.0.0-M5, 11, false",
    "3.8, 17, 3.0.0, 21, true",
    "3.9, 21, 3.2.5, 17, true",
    "3.8, 11, 3.6.1, 25, true",
    "3.9, 25, 3.6.1, 8, true"
  })
  void thePluginTrimsAndTheSelectorNeverBreaksABuild(
      String maven, int buildJava, String surefire, int testJava, boolean excludesMethods) {
    Project plain = Shop.fresh(new Maven(installed("it.mavens", "apache-maven-" + maven)));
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

  @Test
  void anotherMajorVersionOfTheTestJvmBringsEverythingBack() {
    Shop.reduced(Maven.current()).test(testJvm(8)).ranExactly(ALL).says("the Java version");
  }
}
