package dev.tsr.it.frameworks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tsr.it.harness.Build;
import dev.tsr.it.harness.Exhaustive;
import dev.tsr.it.harness.Installed;
import dev.tsr.it.harness.Maven;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The frameworks under the oldest and the newest Surefire, and on each test JVM. */
@Exhaustive
class ReleasesTest {
  /** Surefire 3.6 runs every framework through the Platform, and takes no suite file. */
  @ParameterizedTest
  @CsvSource({
    "JUNIT3, surefire.version=2.22.2",
    "JUNIT4, surefire.version=2.22.2",
    "TESTNG, surefire.version=2.22.2 testng.version=6.14.3",
    "TESTNG, testng.version=7.12.0",
    "JUPITER, surefire.version=3.6.1",
    "JPMS, surefire.version=3.6.1",
    "JUNIT4, surefire.version=3.6.1",
    "TESTNG, surefire.version=3.6.1 testng.version=7.12.0 surefire.suiteXmlFiles="
  })
  void exactlyTheKeptTestsRun(Example example, String properties) {
    example.trimmed(Maven.current(), properties.split(" "));
  }

  @Test
  void everyInstanceOfAFactoryIsReportedThroughThePlatform() {
    Build build =
        Example.TESTNG.trimmed(
            Maven.current(), "surefire.version=3.6.1", "surefire.suiteXmlFiles=");

    assertThat(build.invocations()).filteredOn("bank.FeeTest#charges"::equals).hasSize(2);
  }

  static List<Path> jdks() {
    return Installed.paths("it.jdks");
  }

  @ParameterizedTest
  @MethodSource("jdks")
  void exactlyTheKeptTestsRunOn(Path jdk) {
    for (Example example : List.of(Example.JUPITER, Example.JUNIT4, Example.TESTNG)) {
      example.trimmed(Maven.current(), "jvm=" + jdk.resolve("bin").resolve("java"));
    }
  }
}
