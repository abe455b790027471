package dev.tsr.it.trimming;

import static dev.tsr.it.Shop.ALL;
import static dev.tsr.it.Shop.DROPPED;
import static dev.tsr.it.Shop.KEPT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tsr.it.Shop;
import dev.tsr.it.harness.BuildTool;
import dev.tsr.it.harness.EachTool;
import dev.tsr.it.harness.EachToolIfExhaustive;
import dev.tsr.it.harness.Exhaustive;
import dev.tsr.it.harness.Goal;
import dev.tsr.it.harness.Project;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

class ReduceTest {
  @EachTool
  void reducingDropsSlowRedundantTestsAndStoresNoPathOrTime(BuildTool tool) {
    Project shop = Shop.reduced(tool);
    assertThat(shop.selection().kept()).isEqualTo(KEPT);
    assertThat(shop.selection().dropped()).isEqualTo(DROPPED);
    assertThat(shop.read(".tsr/selection.json"))
        .doesNotContain(shop.path("../..").normalize().toString())
        .doesNotContainPattern("\\d{4}-\\d\\d-\\d\\d");
    assertThat(shop.path(".tsr/surefire-excludes.txt")).isNotEmptyFile();
    assertThat(shop.path(".tsr/cache/suite.json.gz")).isNotEmptyFile();
    assertThat(shop.path(".tsr/cache/.gitignore")).isNotEmptyFile();
  }

  @EachToolIfExhaustive
  void reducingWithASelectionInPlaceRecordsTheFullSuite(BuildTool tool) {
    Project shop = Shop.reduced(tool);
    shop.reduce("tsr.skipVerify=true").ranAsManyAs(ALL);
    assertThat(shop.selection().all()).isEqualTo(ALL);
    assertThat(shop.selection().dropped()).isEqualTo(DROPPED);
  }

  @Exhaustive
  @EachTool
  void selectingAgainTakesAnotherStrategyAndGranularityWithoutRunningATest(BuildTool tool) {
    Project shop = Shop.reduced(tool);
    shop.run(Goal.SELECT, "tsr.strategy=greedy", "tsr.granularity=method")
        .passes()
        .ranExactly(Set.of());
    assertThat(shop.selection().json().get("strategy").getAsString()).startsWith("greedy");
    assertThat(shop.selection().json().get("granularity").getAsString()).isEqualTo("method");
  }

  @EachToolIfExhaustive
  void verifyingPutsBackTheTestsThatKeptOnesDependOn(BuildTool tool) {
    Project cache = Project.copy("cache", tool);
    cache.reduce().says("cache.DoorTest", "cache.SquaresTest");
    assertThat(cache.selection().dropped()).containsExactly("cache.SignTest#isMinusOneBelowZero");
    cache.test().ranExactly(cache.selection().kept());
  }

  @EachToolIfExhaustive
  @Exhaustive
  void shardsShareOutTheClassesAndSelectJoinsThemOnlyWhenAllAreThere(BuildTool tool) {
    Project shop = Shop.fresh(tool);
    List<String> ran = new ArrayList<>(shop.test("tsr.mode=record", "tsr.shard=1/2").invocations());
    assertThat(ran).isNotEmpty().hasSizeLessThan(ALL.size());
    shop.run(Goal.SELECT).fails().says("2/2");

    ran.addAll(shop.test("tsr.mode=record", "tsr.shard=2/2").invocations());
    assertThat(ran).containsExactlyInAnyOrderElementsOf(ALL);
    shop.run(Goal.SELECT).passes();
    assertThat(shop.selection().kept()).isEqualTo(KEPT);
    assertThat(shop.selection().dropped()).isEqualTo(DROPPED);
  }

  @Exhaustive
  @EachTool
  void trimmedShardsTogetherRunEachKeptTestOnceEvenIfSomeAreEmpty(BuildTool tool) {
    Project shop = Shop.reduced(tool);
    List<String> ran = new ArrayList<>();
    for (int shard = 1; shard <= 4; shard++) {
      ran.addAll(shop.test("tsr.shard=" + shard + "/4").invocations());
    }
    assertThat(ran).containsExactlyInAnyOrderElementsOf(KEPT);
  }
}
