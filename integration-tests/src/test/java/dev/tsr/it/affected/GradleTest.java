package dev.tsr.it.affected;

import static dev.tsr.it.Shop.ALL;
import static dev.tsr.it.Shop.ROUNDING;
import static dev.tsr.it.affected.Affected.PRICE;
import static dev.tsr.it.affected.Affected.ranNothing;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tsr.it.Shop;
import dev.tsr.it.harness.Exhaustive;
import dev.tsr.it.harness.Goal;
import dev.tsr.it.harness.Gradle;
import dev.tsr.it.harness.Project;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** No cache of Gradle's passes a partial run off as a full one, or hides an affected test. */
class GradleTest {
  private static final String CACHED = "--build-cache";
  private static final String CONFIGURATION_REUSED = "Reusing configuration cache";
  private static final String RESULTS = "test-results/test/TEST-shop.PriceTest.xml";

  @Test
  void aPartialRunIsNeverReusedEvenIfTheScriptReplacesTheJvmsArguments(@TempDir Path cache) {
    Project shop = Affected.project("shop", Gradle.current());
    Affected.append(
        shop,
        "settings.gradle",
        "buildCache.local.directory = new File(new URI('%s'))".formatted(cache.toUri()));
    Affected.append(shop, "build.gradle", "test.jvmArgumentProviders.clear()");
    shop.test(CACHED).ranExactly(ALL);
    Affected.editPrice(shop);
    shop.test(CACHED).ranExactly(PRICE).says(CONFIGURATION_REUSED);

    shop.withEnv("TSR_MODE", "full").test(CACHED).ranExactly(ALL).doesNotSay(":test FROM-CACHE");
    shop.delete(Affected.LEDGER);
    shop.test(CACHED).ranExactly(ALL).doesNotSay(":test FROM-CACHE");
  }

  @Test
  void aFullRunFollowsAnEmptyOneThatClearedItsResults() {
    runsNothingThenAll(Gradle.current());
  }

  @Exhaustive
  @ParameterizedTest(name = "{0}")
  @MethodSource("dev.tsr.it.harness.Gradle#versions")
  void eachVersionRunsNothingSomeOrAll(Gradle gradle) {
    Project shop = runsNothingThenAll(gradle);
    ranNothing(shop.test("--no-configuration-cache"));
    Shop.breakRounding(shop);
    shop.run(Goal.TEST).ranExactly(PRICE).failsIn(ROUNDING).says(CONFIGURATION_REUSED);
    assertThat(shop.output("test-results/test/TEST-shop.StockTest.xml")).doesNotExist();
  }

  private static Project runsNothingThenAll(Gradle gradle) {
    Project shop = Affected.project("shop", gradle);
    shop.test().ranExactly(ALL);
    assertThat(shop.output(RESULTS)).exists();
    ranNothing(shop.test()).says(CONFIGURATION_REUSED);
    assertThat(shop.output(RESULTS)).doesNotExist();

    Project full = shop.withEnv("TSR_MODE", "full");
    full.test().ranExactly(ALL).says(CONFIGURATION_REUSED);
    full.test().says(":test UP-TO-DATE");
    return shop;
  }

  @Test
  @Exhaustive
  void aDryRunPassesNoTest() {
    Project shop = Affected.learnedShop(Gradle.current());
    Shop.breakRounding(shop);
    shop.test("--test-dry-run");
    shop.run(Goal.TEST).failsIn(ROUNDING);
  }
}
