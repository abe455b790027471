package dev.tsr.it.maven;

import static dev.tsr.it.Shop.ALL;
import static dev.tsr.it.Shop.KEPT;

import dev.tsr.it.Shop;
import dev.tsr.it.harness.Exhaustive;
import dev.tsr.it.harness.Maven;
import dev.tsr.it.harness.Project;
import java.nio.file.Path;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Maven's build cache extension restores only what a run of all tests stored. */
class BuildCacheTest {
  private static Project cached(Project project, String version, Path cache) {
    project.write(
        ".mvn/extensions.xml",
        """
        <extensions><extension>
          <groupId>org.apache.maven.extensions</groupId>
          <artifactId>maven-build-cache-extension</artifactId>
          <version>%s</version>
        </extension></extensions>
        """
            .formatted(version));
    project.write(".mvn/maven.config", "-Dmaven.build.cache.location=" + cache);
    return project.with(Maven.version("3.9"));
  }

  @Exhaustive
  @ParameterizedTest
  @ValueSource(strings = {"1.2.0", "1.3.0"})
  void aPartialRunIsNotStoredAndAGoalIsNotRestored(String version, @TempDir Path cache) {
    Project shop = cached(Shop.fresh(Maven.current()), version, cache);
    shop.reduce();
    shop.run("package").passes().ranExactly(KEPT);
    shop.run("package", "tsr.mode=affected").passes().ranExactly(Set.of());
    shop.run("package", "tsr.mode=full").passes().ranExactly(ALL);
    shop.run("package").passes().ranExactly(Set.of()).says("Skipping plugin execution (cached)");
    shop.run("package", "tsr.shadow=true").passes().ranExactly(ALL);
    shop.reduce().says("kept 3 of 5");
  }

  @Exhaustive
  @Test
  void aReleaseThatStoresAnyRunGetsAllTests(@TempDir Path cache) {
    Project shop = cached(Shop.reduced(Maven.current()), "1.1.0", cache);
    shop.run("package").passes().ranExactly(ALL).says("upgrade it to 1.2.0");
  }
}
