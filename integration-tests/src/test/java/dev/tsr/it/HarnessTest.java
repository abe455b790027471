package dev.tsr.it;

import dev.tsr.it.harness.Goal;
import dev.tsr.it.harness.Maven;
import dev.tsr.it.harness.Project;
import java.util.Set;
import org.junit.jupiter.api.Test;

class HarnessTest {
  @Test
  void aBuildIsJudgedByTheReportsThatItWroteItself() {
    Project shop = Shop.fresh(Maven.current());
    Shop.breakRounding(shop);
    shop.run(Goal.TEST, "withoutTsr=true").ranExactly(Shop.ALL).failsIn(Shop.ROUNDING);
    shop.test("withoutTsr=true", "skipTests=true").ranExactly(Set.of());
  }
}
