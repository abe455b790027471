package dev.tsr.it.gradle;

import static dev.tsr.it.Shop.ALL;
import static dev.tsr.it.Shop.KEPT;
import static dev.tsr.it.Shop.ROUNDING;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tsr.it.Shop;
import dev.tsr.it.harness.Exhaustive;
import dev.tsr.it.harness.Goal;
import dev.tsr.it.harness.Gradle;
import dev.tsr.it.harness.Project;
import java.nio.file.Path;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Gradle reuses a test result exactly when the same tests would run. */
class GradleCachesTest {
  private static final String CONFIGURATION_REUSED = "Reusing configuration cache";

  @Exhaustive
  @Test
  void aSecondRunIsUpToDateUntilTheSelectionOrTheModeChanges() {
    Project shop = Shop.reduced(Gradle.current());
    shop.test().ranExactly(KEPT);
    shop.test().ranExactly(Set.of()).says(":test UP-TO-DATE", CONFIGURATION_REUSED);
    shop.withEnv("TSR_MODE", "rest").test().ranExactly(Shop.DROPPED).says(CONFIGURATION_REUSED);
    shop.run(Goal.SELECT, "tsr.keep=" + ROUNDING, "tsr.skipVerify=true").passes();
    shop.withEnv("TSR_MODE", "rest").test().ranExactly(Set.of(Shop.LAST_ITEM));
  }

  @Test
  void theBuildCacheServesATrimmedResultOnlyToATrimmedRun(@TempDir Path cache) {
    Project shop = Shop.reduced(Gradle.current());
    String settings = "buildCache.local.directory = new File(new URI('%s'))";
    shop.write("settings.gradle", shop.read("settings.gradle") + settings.formatted(cache.toUri()));
    shop.test("--build-cache").ranExactly(KEPT);
    Project clone = shop.checkOut("another clone");
    clone.test("--build-cache").says(":test FROM-CACHE");
    clone.test("--build-cache", "tsr.mode=full").ranExactly(ALL).doesNotSay(":test FROM-CACHE");
  }

  @Exhaustive
  @Test
  void aRecordingOrAGoalIsNeverUpToDate() {
    Project shop = Shop.fresh(Gradle.current());
    shop.test("tsr.mode=record");
    shop.delete(".tsr");
    shop.test("tsr.mode=record").ranExactly(ALL).says(CONFIGURATION_REUSED);
    shop.reduce();
    shop.delete(".tsr");
    shop.reduce().says(CONFIGURATION_REUSED);
    assertThat(shop.selection().kept()).isEqualTo(KEPT);
    shop.test().ranExactly(KEPT);
  }
}
