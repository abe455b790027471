package dev.tsr.it.trimming;

import static dev.tsr.it.Shop.ALL;
import static dev.tsr.it.Shop.KEPT;
import static dev.tsr.it.Shop.LAST_ITEM;
import static dev.tsr.it.Shop.ROUNDING;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tsr.it.Shop;
import dev.tsr.it.harness.BuildTool;
import dev.tsr.it.harness.EachTool;
import dev.tsr.it.harness.EachToolIfExhaustive;
import dev.tsr.it.harness.Exhaustive;
import dev.tsr.it.harness.Goal;
import dev.tsr.it.harness.Maven;
import dev.tsr.it.harness.Project;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What each kind of change brings back. */
class GuardTest {
  private static final String MAIN = "src/main/java/shop/";
  private static final String TEST = "src/test/java/shop/";

  @Exhaustive
  @EachTool
  void changesThatNoTestCanSeeBringNothingBackEvenInAnotherFolder(BuildTool tool) {
    Project shop = Shop.reduced(tool).checkOut("another clone");
    shop.edit(
        MAIN + "Price.java", "    if (taxFree) {", "\n\n// Exports pay no tax.\nif (taxFree)\n{");
    shop.edit(MAIN + "Stock.java", "count", "wanted");
    shop.edit(TEST + "StockTest.java", "\n", "\r\n\r\n");
    shop.write(MAIN + "Unused.java", "package shop; @Deprecated class Unused {}");
    shop.write("src/main/resources/build-info.properties", "build.number=2");
    shop.test().ranExactly(KEPT).says("tsr: running 3 of 5 tests");
  }

  @EachTool
  void aFaultThatOnlyADroppedTestCatchesFailsTheBuildUnlessTheGuardIsOff(BuildTool tool) {
    Project shop = Shop.reduced(tool);
    Shop.breakRounding(shop);
    shop.test("tsr.guard=false").ranExactly(KEPT);
    shop.run(Goal.TEST)
        .ranExactly(KEPT, ROUNDING)
        .failsIn(ROUNDING)
        .says("running 4 of 5", "1 back");
    // Once it is known to fail, it runs until it passes.
    shop.run(Goal.TEST, "tsr.guard=false").failsIn(ROUNDING);
  }

  @EachToolIfExhaustive
  void newAndChangedTestsRunEvenWithTheGuardOff(BuildTool tool) {
    Project shop = Shop.reduced(tool);
    shop.edit(TEST + "StockTest.java", "sleep(250)", "sleep(1)");
    shop.edit(TEST + "LabelTest.java", "  @Test", "  @Test void added() {} @Test");
    shop.write(
        TEST + "NewTest.java",
        "package shop; class NewTest { @org.junit.jupiter.api.Test void runs() {} }");
    shop.test("tsr.guard=false")
        .ranExactly(KEPT, LAST_ITEM, "shop.LabelTest#added", "shop.NewTest#runs");
  }

  @Exhaustive
  @EachTool
  void aChangedSupertypeBringsBackTheTestsOfItsSubtypes(BuildTool tool) {
    Project shop = Shop.reduced(tool);
    shop.edit(MAIN + "Counted.java", "protected int", "protected long");
    shop.test().ranExactly(KEPT, LAST_ITEM);
  }

  @Exhaustive
  @EachTool
  void aClassThatIsGoneBringsItsTestsBack(BuildTool tool) {
    Project shop = Shop.reduced(tool);
    shop.delete(MAIN + "Counted.java");
    shop.edit(MAIN + "Stock.java", "extends Counted {", "{ private int left;");
    shop.test().ranExactly(KEPT, LAST_ITEM);
  }

  @Exhaustive
  @EachToolIfExhaustive
  void aChangedResourceBringsBackItsReadersUnlessItIsIgnored(BuildTool tool) {
    Project shop = Shop.fresh(tool);
    String read = "getClass().getResourceAsStream(\"/shop.properties\");";
    shop.edit(TEST + "StockTest.java", "Thread.sleep(250);", "Thread.sleep(250);" + read);
    shop.reduce();
    shop.write("src/main/resources/shop.properties", "currency=CHF");
    shop.test("tsr.ignore=**/*.properties").ranExactly(KEPT);
    shop.test().ranExactly(KEPT, LAST_ITEM).says("1 back for shop.properties");
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource({
    "set-up, Warehouse, return 10, return 11, " + LAST_ITEM,
    "a static initialiser, Rates, parseInt, decode, " + ROUNDING
  })
  void workThatIsDoneOnceBringsBackTheTestsThatRelyOnIt(
      String kind, String name, String from, String to, String back) {
    Project shop = Shop.reduced(Maven.current());
    shop.edit(MAIN + name + ".java", from, to);
    shop.test().ranExactly(KEPT, back).says("1 back for ", name);
  }

  @Test
  @Exhaustive
  void aTestThatCameBackAndPassedIsDroppedAgainAndTheCommittedFilesStay() {
    Project shop = Shop.reduced(Maven.current());
    shop.delete(".tsr/cache");
    String selection = shop.read(".tsr/selection.json");
    byte[] records = shop.bytes(".tsr/records.bin");
    shop.edit(MAIN + "Price.java", " + 50", " + 51");
    shop.test().ranExactly(KEPT, ROUNDING).says("1 back for Price.gross");
    shop.test().ranExactly(KEPT);
    assertThat(shop.read(".tsr/selection.json")).isEqualTo(selection);
    assertThat(shop.bytes(".tsr/records.bin")).isEqualTo(records);
  }

  @Exhaustive
  @Test
  void anotherDependencyBringsEverythingBackButAFilterWithoutEffectDoesNot() {
    Project shop = Shop.reduced(Maven.current());
    shop.test("junit.version=5.12.2", "tsr.ignore=org.junit*:*,**/build-info.properties")
        .ranExactly(KEPT);
    shop.test("junit.version=5.12.2").ranExactly(ALL).says("the dependency org.junit");
    shop.test("excludedGroups=nightly").ranExactly(KEPT);
  }
}
