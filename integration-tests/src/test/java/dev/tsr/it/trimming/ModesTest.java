package dev.tsr.it.trimming;

import static dev.tsr.it.Shop.ALL;
import static dev.tsr.it.Shop.KEPT;
import static dev.tsr.it.Shop.LAST_ITEM;
import static dev.tsr.it.Shop.ROUNDING;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tsr.it.Shop;
import dev.tsr.it.harness.Build;
import dev.tsr.it.harness.BuildTool;
import dev.tsr.it.harness.EachTool;
import dev.tsr.it.harness.EachToolIfExhaustive;
import dev.tsr.it.harness.Exhaustive;
import dev.tsr.it.harness.Goal;
import dev.tsr.it.harness.Project;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

class ModesTest {
  @EachTool
  void trimAndRestTogetherRunEachTestOnce(BuildTool tool) {
    Project shop = Shop.reduced(tool);
    shop.edit("src/main/java/shop/Price.java", " + 50", " + 51");
    List<String> both = new ArrayList<>(shop.test().ranExactly(KEPT, ROUNDING).invocations());
    both.addAll(shop.test("tsr.mode=rest").invocations());
    assertThat(both).containsExactlyInAnyOrderElementsOf(ALL);
  }

  @EachToolIfExhaustive
  @Exhaustive
  void restRunsWhatOnlyItsOwnJobWouldBringBack(BuildTool tool) {
    Project shop = Shop.reduced(tool);
    shop.edit("src/main/java/shop/Price.java", " + 50", " + 51");
    shop.test("tsr.mode=rest", "tsr.inputs=src/main/resources").ranExactly(Shop.DROPPED);
  }

  @Exhaustive
  @EachTool
  void restPassesWithNoTestWhenTrimHasRunThemAll(BuildTool tool) {
    Project shop = Shop.reduced(tool);
    shop.test("tsr.inputs=src/main/resources").ranExactly(ALL);
    shop.test("tsr.mode=rest", "tsr.inputs=src/main/resources").ranExactly(Set.of());
  }

  @EachToolIfExhaustive
  void byDefaultOnlyWhatIsWorthItIsDropped(BuildTool tool) {
    Project shop = Shop.fresh(tool);
    shop.edit("src/test/java/shop/StockTest.java", "sleep(250)", "sleep(2500)");
    shop.reduce("tsr.minSaving=1s").says("drops " + LAST_ITEM + " (2.");
    assertThat(shop.selection().dropped()).containsExactly(LAST_ITEM);
    shop.run(Goal.SELECT, "tsr.minSaving=2s", "tsr.keep=" + LAST_ITEM).passes();
    assertThat(shop.selection().dropped()).isEmpty();
  }

  @EachToolIfExhaustive
  void shadowRunsEverythingAndNamesTheFailureThatTrimmingWouldHaveMissed(BuildTool tool) {
    Project shop = Shop.reduced(tool);
    Shop.breakRounding(shop);
    Build shadow =
        shop.run(Goal.TEST, "tsr.mode=shadow", "tsr.guard=false").ranExactly(ALL).failsIn(ROUNDING);
    assertThat(shadow.output()).containsPattern("tsr: .*missed.*" + ROUNDING);
  }

  @Exhaustive
  @EachTool
  void aRecordingFromAnOrdinaryBuildTrimsOnceItIsSelectedAndVerified(BuildTool tool) {
    Project shop = Shop.fresh(tool);
    shop.test("tsr.mode=record").ranExactly(ALL);
    shop.run(Goal.SELECT).passes().ranExactly(Set.of());
    shop.test().ranExactly(ALL).says(tool.name(Goal.VERIFY));
    shop.run(Goal.VERIFY).passes().ranAsManyAs(KEPT);
    shop.test().ranExactly(KEPT);
  }

  @Exhaustive
  @EachTool
  void theCommandLineBeatsTheEnvironment(BuildTool tool) {
    Project shop = Shop.reduced(tool).withEnv("TSR_MODE", "full");
    shop.test().ranExactly(ALL);
    shop.test("tsr.mode=trim").ranExactly(KEPT);
  }

  @Exhaustive
  @EachTool
  void skipDoesNothingAtAll(BuildTool tool) {
    Project shop = Shop.reduced(tool);
    shop.test("tsr.skip=true").ranExactly(ALL).doesNotSay("tsr: ");
    assertThat(shop.output("tsr")).doesNotExist();
  }

  @Exhaustive
  @EachTool
  void keepBringsBackTestsByWildcardOrTagWithNoNewRecording(BuildTool tool) {
    Project shop = Shop.reduced(tool);
    shop.test("tsr.keep=*#reservesThe*").ranExactly(KEPT, LAST_ITEM);
    shop.test("tsr.keep=tag:rounding").ranExactly(KEPT, ROUNDING);
  }

  @Exhaustive
  @EachTool
  void oneSharedFolderTakesAllFilesAndSkipVerifyTrimsUnverified(BuildTool tool) {
    Project shop = Shop.fresh(tool);
    shop.reduce("tsr.dir=ci-cache", "tsr.skipVerify=true", "tsr.keep=shop.StockTest")
        .ranAsManyAs(ALL);
    assertThat(shop.path(".tsr")).doesNotExist();
    assertThat(shop.selection("ci-cache/selection.json").dropped()).containsExactly(ROUNDING);
    shop.test("tsr.dir=ci-cache").ranExactly(KEPT, LAST_ITEM);
  }
}
