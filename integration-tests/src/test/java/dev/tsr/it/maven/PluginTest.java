package dev.tsr.it.maven;

import static dev.tsr.it.Shop.ALL;
import static dev.tsr.it.Shop.DROPPED;
import static dev.tsr.it.Shop.KEPT;
import static dev.tsr.it.Shop.ROUNDING;

import dev.tsr.it.Shop;
import dev.tsr.it.harness.Exhaustive;
import dev.tsr.it.harness.Goal;
import dev.tsr.it.harness.Maven;
import dev.tsr.it.harness.Project;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** What only the Maven plugin has: its block, its command lines, and its public names. */
class PluginTest {
  @Exhaustive
  @Test
  void theEnvironmentBeatsTheBlock() {
    Project shop = Pom.withPlugins(Shop.reduced(Maven.current()), Pom.tsr("<mode>rest</mode>"));
    shop.test().ranExactly(DROPPED);
    shop.withEnv("TSR_MODE", "trim").test().ranExactly(KEPT).says("-Dtsr.mode=full");
  }

  @Test
  void aBuildThatNamesItsTestsIsNeverTrimmed() {
    Shop.reduced(Maven.current()).test("test=*Test", "tsr.mode=trim").ranExactly(ALL);
  }

  @Test
  void aBuildThatPublishesIsTrimmedOnlyIfItsCommandLineSaysSo() {
    Project shop = Shop.reduced(Maven.current()).withEnv("TSR_MODE", "trim");
    String[] skip = {"maven.install.skip=true", "maven.deploy.skip=true"};
    shop.run("deploy", skip).passes().ranExactly(ALL);
    shop.run("deploy", skip[0], skip[1], "tsr.mode=trim").passes().ranExactly(KEPT);
  }

  @Test
  void explainNamesADroppedTestsStandIn() {
    Shop.reduced(Maven.current())
        .run(Goal.EXPLAIN, "tsr.test=" + ROUNDING)
        .passes()
        .ranExactly(Set.of())
        .says("dropped", "shop.PriceTest#addsTaxUnlessFree");
  }
}
