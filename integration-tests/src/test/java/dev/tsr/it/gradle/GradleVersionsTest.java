package dev.tsr.it.gradle;

import static dev.tsr.it.Shop.ALL;
import static dev.tsr.it.Shop.KEPT;
import static dev.tsr.it.Shop.ROUNDING;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tsr.it.Shop;
import dev.tsr.it.harness.Build;
import dev.tsr.it.harness.Exhaustive;
import dev.tsr.it.harness.Goal;
import dev.tsr.it.harness.Gradle;
import dev.tsr.it.harness.Installed;
import dev.tsr.it.harness.Project;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@Exhaustive
class GradleVersionsTest {
  private static final String NO_CACHE = "--no-configuration-cache";

  @ParameterizedTest(name = "{0}")
  @MethodSource("dev.tsr.it.harness.Gradle#versions")
  void eachVersionReducesTrimsAndGuards(Gradle gradle) {
    Project shop = Shop.fresh(gradle);
    shop.reduce();
    shop.test().ranExactly(KEPT);
    shop.test().says(":test UP-TO-DATE", "Reusing configuration cache");
    shop.test("tsr.shard=1/1000").ranExactly(Set.of());
    shop.test("tsr.mode=full").ranExactly(ALL);
    shop.run(Goal.VERIFY, NO_CACHE).passes().ranExactly(KEPT);
    Shop.breakRounding(shop);
    shop.run(Goal.TEST, NO_CACHE).ranExactly(KEPT, ROUNDING).failsIn(ROUNDING);
  }

  @Test
  void aToolchainOfAnotherJavaVersionBringsEverythingBackAndCanBeRecorded() {
    Project shop = Shop.reduced(Gradle.current());
    String toolchain = "java.toolchain.languageVersion = JavaLanguageVersion.of(8)";
    shop.write("build.gradle", shop.read("build.gradle") + toolchain);
    List<String> homes = Installed.paths("it.jdks").stream().map(Path::toString).toList();
    String jdks = "-Dorg.gradle.java.installations.paths=" + String.join(",", homes);
    shop.test(jdks).ranExactly(ALL).says("Java");
    shop.reduce(jdks);
    shop.test(jdks).ranExactly(KEPT);
  }

  @Test
  void twentyBuildsOfTwoProjectsShareADaemonWithoutPilingUpThreads() {
    Gradle gradle = new Gradle(Gradle.current().launcher(), "twenty builds");
    List<Project> projects = List.of(countingThreads(gradle, "a"), countingThreads(gradle, "b"));
    List<String> daemons = new ArrayList<>();
    List<Integer> threads = new ArrayList<>();
    for (int build = 0; build < 20; build++) {
      Project shop = projects.get(build % 2);
      Build run =
          build % 4 < 2
              ? shop.test("--rerun", "threads").ranExactly(KEPT)
              : shop.run(Goal.SELECT, "threads", "tsr.skipVerify=true").passes();
      Matcher count = Pattern.compile("daemon (\\d+) has (\\d+) threads").matcher(run.output());
      assertThat(count.find()).isTrue();
      daemons.add(count.group(1));
      threads.add(Integer.valueOf(count.group(2)));
    }
    assertThat(Set.copyOf(daemons)).hasSize(1);
    // One thread left by each build would add twelve.
    int early = threads.subList(4, 8).stream().min(Integer::compare).orElseThrow();
    int late = threads.subList(16, 20).stream().min(Integer::compare).orElseThrow();
    assertThat(late).as(threads::toString).isLessThan(early + 6);
  }

  /** Each project has a class loader of its own. Only Linux also shows the engine's threads. */
  private static Project countingThreads(Gradle gradle, String name) {
    Project shop = Shop.reduced(Gradle.current()).with(gradle);
    shop.write(name + "/" + name + ".txt", name);
    shop.write(
        "build.gradle",
        "buildscript { dependencies { classpath(files('%s')) } }%n".formatted(name)
            + shop.read("build.gradle")
            + """
            tasks.register("threads") {
                mustRunAfter("test", "tsrSelect")
                doLast {
                    def all = new File("/proc/self/task").list() ?: Thread.allStackTraces.keySet()
                    // Gradle 9.3 itself leaves one of these for each build, with tsr or without.
                    def gradles = Thread.allStackTraces.keySet().count { it.name.startsWith("included builds") }
                    println("daemon ${ProcessHandle.current().pid()} has ${all.size() - gradles} threads")
                }
            }
            """);
    return shop;
  }
}
