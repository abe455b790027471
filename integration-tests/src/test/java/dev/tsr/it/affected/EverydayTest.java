package dev.tsr.it.affected;

import static dev.tsr.it.Shop.ALL;
import static dev.tsr.it.Shop.ROUNDING;
import static dev.tsr.it.affected.Affected.LABEL;
import static dev.tsr.it.affected.Affected.PRICE;
import static dev.tsr.it.affected.Affected.ranNothing;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tsr.it.Shop;
import dev.tsr.it.harness.Build;
import dev.tsr.it.harness.BuildTool;
import dev.tsr.it.harness.EachTool;
import dev.tsr.it.harness.EachToolIfExhaustive;
import dev.tsr.it.harness.Exhaustive;
import dev.tsr.it.harness.Goal;
import dev.tsr.it.harness.Maven;
import dev.tsr.it.harness.Project;
import java.util.Set;

/** A day's work in {@code affected} mode. */
class EverydayTest {
  private static final String PRICE_SOURCE = "src/main/java/shop/Price.java";

  @EachTool
  void eachBuildRunsOnlyWhatTheEditsSinceCanBreak(BuildTool tool) {
    Project shop = Affected.project("shop", tool);
    String original = shop.read(PRICE_SOURCE);
    Build first = shop.test().ranExactly(ALL).says("tsr: running all tests: ");
    assertThat(Affected.testJvms(first)).isOne();
    ranNothing(shop.test())
        .says("all 5 passed on this code. All tests: " + tool.property("tsr.mode=full"));

    Shop.breakRounding(shop);
    shop.run(Goal.TEST)
        .ranExactly(PRICE)
        .failsIn(ROUNDING)
        .says("tsr: running 2 of 5 tests, about ", ": 2 for Price.gross");
    shop.run(Goal.TEST).ranExactly(Set.of(ROUNDING)).failsIn(ROUNDING);

    shop.edit(PRICE_SOURCE, "(net * ", "(50 + net * ");
    shop.test().ranExactly(PRICE);
    shop.write(PRICE_SOURCE, original);
    ranNothing(shop.test());
  }

  @EachTool
  void aFreshCheckoutWithTheLedgerRunsOnlyNewTestsAndCountsThem(BuildTool tool) {
    Project shop = Affected.learnedShop(tool).checkOut("another folder");
    ranNothing(shop.test());

    shop.edit(
        "src/test/java/shop/PriceTest.java",
        "class PriceTest {",
        "class PriceTest { @Test void nothingCostsNothing() { new Price().gross(0, false); }");
    shop.write(
        "src/test/java/shop/WarehouseTest.java",
        """
        package shop;

        class WarehouseTest {
          @org.junit.jupiter.api.Test
          void holdsTen() {
            assert new Warehouse().capacity() == 10;
          }
        }
        """);
    shop.test()
        .ranExactly(Set.of("shop.PriceTest#nothingCostsNothing", "shop.WarehouseTest#holdsTen"))
        .says("tsr: running 2 of 7 tests", "2 new");
    ranNothing(shop.test()).says("all 7 passed");
  }

  @Exhaustive
  @EachToolIfExhaustive
  void aReadOnlyBuildUsesTheLedgerAndAFullOneFeedsIt(BuildTool tool) {
    Project shop = Affected.learnedShop(tool);
    Object before = Affected.ledgerFiles(shop);
    Affected.editPrice(shop);
    shop.test("tsr.readOnly=true").ranExactly(PRICE);
    assertThat(Affected.ledgerFiles(shop)).isEqualTo(before);

    shop.test("tsr.mode=full").ranExactly(ALL);
    ranNothing(shop.test());
  }

  @EachToolIfExhaustive
  void aFaultInASiblingRunsTheTestsOfEveryModuleThatEntersIt(BuildTool tool) {
    Project modules = Affected.project("modules", tool);
    Set<String> all = modules.test().ran();
    assertThat(all).hasSize(7);
    ranNothing(modules.test());

    modules.edit("core/src/main/java/core/Scale.java", ">= 50", "> 50");
    modules
        .run(Goal.TEST)
        .failsIn("app.LetterTest#passesAtHalfMarks")
        .ranExactly(all.stream().filter(id -> !id.startsWith("util.")).toList());
  }

  @EachTool
  @Exhaustive
  void keptTestsAlwaysRunAndABuildThatNamesTestsRunsThose(BuildTool tool) {
    Project shop = Affected.learnedShop(tool);
    shop.test("tsr.keep=shop.LabelTest").ranExactly(Set.of(LABEL));
    shop.test(tool instanceof Maven ? "test=PriceTest" : "--tests=PriceTest").ranExactly(PRICE);
    ranNothing(shop.test());
  }

  @EachTool
  @Exhaustive
  void aBuildThatPublishesRunsAllTests(BuildTool tool) {
    Project shop = Affected.learnedShop(tool).withEnv("TSR_MODE", "");
    Build build;
    if (tool instanceof Maven) {
      shop.edit(
          "pom.xml",
          "</project>",
          "<properties><tsr.mode>affected</tsr.mode></properties></project>");
      ranNothing(shop.test());
      build = shop.run("deploy", "maven.install.skip=true", "maven.deploy.skip=true");
    } else {
      Affected.append(
          shop, "build.gradle", "apply(plugin: 'maven-publish'); tsr.mode = 'affected'");
      ranNothing(shop.test());
      build = shop.run("test", "publish");
    }
    build.passes().ranExactly(ALL).says("this build publishes");
  }
}
