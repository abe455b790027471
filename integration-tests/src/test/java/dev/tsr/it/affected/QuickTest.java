package dev.tsr.it.affected;

import static dev.tsr.it.Shop.ROUNDING;

import dev.tsr.it.Shop;
import dev.tsr.it.harness.BuildTool;
import dev.tsr.it.harness.EachTool;
import dev.tsr.it.harness.EachToolIfExhaustive;
import dev.tsr.it.harness.Exhaustive;
import dev.tsr.it.harness.Goal;
import dev.tsr.it.harness.Project;
import java.util.Set;

class QuickTest {
  private static final String QUICK = "tsr.mode=quick";
  private static final String TAX = "shop.PriceTest#addsTaxUnlessFree";

  @EachToolIfExhaustive
  void whatIsPutOffStaysOwed(BuildTool tool) {
    Project shop = Affected.learnedShop(tool);
    Shop.breakRounding(shop);
    shop.test(QUICK).ranExactly(Set.of(TAX)).says("Put off and owed: 1 affected test");
    shop.run(Goal.TEST).ranExactly(Set.of(ROUNDING)).failsIn(ROUNDING);
  }

  @Exhaustive
  @EachTool
  void anyStrategyChoosesButAnEditedOrFailedTestRuns(BuildTool tool) {
    Project shop = Affected.learnedShop(tool);
    Shop.breakRounding(shop);
    shop.test(QUICK, "tsr.strategy=budget:time=90%").ranExactly(Set.of(TAX));
    shop.edit("src/test/java/shop/PriceTest.java", "sleep(250)", "sleep(251)");
    shop.run(Goal.TEST, QUICK, "tsr.strategy=budget:time=1%").failsIn(ROUNDING);
    shop.run(Goal.TEST, QUICK, "tsr.strategy=greedy").failsIn(ROUNDING);
  }
}
