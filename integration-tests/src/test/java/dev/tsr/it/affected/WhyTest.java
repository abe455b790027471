package dev.tsr.it.affected;

import static dev.tsr.it.Shop.ALL;
import static dev.tsr.it.Shop.ROUNDING;
import static dev.tsr.it.affected.Affected.LABEL;
import static dev.tsr.it.affected.Affected.PRICE;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.tsr.it.Shop;
import dev.tsr.it.harness.Build;
import dev.tsr.it.harness.BuildTool;
import dev.tsr.it.harness.EachTool;
import dev.tsr.it.harness.EachToolIfExhaustive;
import dev.tsr.it.harness.Exhaustive;
import dev.tsr.it.harness.Goal;
import dev.tsr.it.harness.Maven;
import dev.tsr.it.harness.Project;
import java.io.File;
import java.util.Set;
import java.util.stream.Stream;

/** What tsr tells of a build: before it, in it, and after it. */
class WhyTest {
  @EachTool
  void explainForeseesTheBuildAndTheBuildLeavesItsReasons(BuildTool tool) {
    Project shop = Affected.learnedShop(tool);
    Affected.editPrice(shop);
    shop.run(Goal.EXPLAIN)
        .passes()
        .ranExactly(Set.of())
        .says("shop, if built now: running 2 of 5 tests", "  2 for Price.gross, about ", ROUNDING);

    shop.test().ranExactly(PRICE);
    JsonObject run =
        JsonParser.parseString(shop.read(tool.buildFolder() + "/tsr/run.json")).getAsJsonObject();
    assertThat(run.get("version").getAsInt()).isOne();
    assertThat(run.getAsJsonArray("executions").get(0).getAsJsonObject().getAsJsonArray("tests"))
        .map(test -> test.getAsJsonObject())
        .map(test -> test.get("id").getAsString() + " " + test.get("fate") + test.get("reason"))
        .hasSize(ALL.size())
        .contains(ROUNDING + " \"runs\"\"for Price.gross\"", LABEL + " \"skipped\"null");
    assertThat(shop.output("tsr/run.html")).content().contains("2 of 5 tests ran", "Price.gross");
    assertThat(shop.output("tsr/costs.html")).content().contains("Most costly: Price.gross");
    assertThat(shop.output("tsr/summary.md"))
        .content()
        .contains("tsr ran 2 of 5 tests", "| 2 | for Price.gross |");
  }

  @Exhaustive
  @EachTool
  void oneTestIsExplainedWithItsLastRun(BuildTool tool) {
    Project shop = Affected.learnedShop(tool);
    Affected.editPrice(shop);
    shop.test();
    shop.run(Goal.EXPLAIN, "tsr.test=PriceTest#roundsHalfUp")
        .passes()
        .says(ROUNDING + " is skipped", "It passed at 2", "The last build ran it for Price.gross");
    shop.run(Goal.EXPLAIN, "tsr.test=PriceTest#roundsHalfDown").fails().says("did you mean");
  }

  @Exhaustive
  @EachTool
  void aDroppedTestThatCameBackAndFailedIsNotCalledDropped(BuildTool tool) {
    Project shop = Shop.reduced(tool);
    Shop.breakRounding(shop);
    shop.run(Goal.TEST).failsIn(ROUNDING);
    shop.run(Goal.EXPLAIN, "tsr.test=" + ROUNDING)
        .passes()
        .says(ROUNDING + " runs for failing last time")
        .doesNotSay("dropped");
  }

  @Exhaustive
  @EachTool
  void aBuildOfSeveralModulesLeavesOneSummaryEvenIfItFails(BuildTool tool) {
    Project modules = Affected.project("modules", tool);
    modules.test();
    modules.edit("core/src/main/java/core/Scale.java", ">= 50", "> 50");
    modules.run(Goal.TEST).fails();
    assertThat(modules.output("tsr/summary.md")).content().contains("core**: ", "app**: running");
  }

  @Exhaustive
  @EachTool
  void theSumOfTheModulesCountsTheTestsOfASecondRun(BuildTool tool) {
    Project modules = Affected.project("modules", tool);
    String flag = "core/src/main/java/core/Flag.java";
    modules.write(flag, "package core; class Flag { static boolean isUp; static void touch() {} }");
    modules.write(
        "core/src/test/java/core/FlagTest.java",
        """
        package core;
        import org.junit.jupiter.api.*;
        class FlagTest {
          @Test void a() { Flag.touch(); }
          @Test void b() { System.out.println(Flag.isUp); }
        }
        """);
    modules.test();
    modules.edit(flag, "{}", "{ isUp = true; }");
    modules.test().says("running 1 of 4 tests", "run again", "in 3 modules, ran 2 of 9 tests");
  }

  @Exhaustive
  @EachToolIfExhaustive
  void skippedTestsAppearInJunitReportsOnRequestAndEachCountsOnce(BuildTool tool) {
    Project shop = Affected.learnedShop(tool);
    File reports =
        shop.output(tool instanceof Maven ? "surefire-reports" : "test-results/test").toFile();
    shop.test("tsr.mode=full");
    for (int skipped : new int[] {5, 3}) {
      shop.test("tsr.reportSkipped=true");
      String all =
          String.join(
              "",
              Stream.of(reports.listFiles((folder, name) -> name.endsWith(".xml")))
                  .map(file -> shop.read(file.getPath()))
                  .toList());
      assertThat(all.split("<testcase ")).hasSize(ALL.size() + 1);
      assertThat(all.split("<skipped message=\"tsr: not affected since")).hasSize(skipped + 1);
      if (skipped == ALL.size()) {
        Affected.editPrice(shop);
      }
    }
  }

  @EachToolIfExhaustive
  void shadowRunsAllTestsAndAddsUpWhatAModeWouldHaveSavedAndMissed(BuildTool tool) {
    Project shop = Affected.learnedShop(tool).withEnv("TSR_SHADOW", "true");
    Build first = shop.test("tsr.mode=quick").ranExactly(ALL);
    first.says("would have left out 5 tests", "(100%), and missed no failure");
    assertThat(first.output()).containsOnlyOnce("%");

    Shop.breakRounding(shop);
    shop.run(Goal.TEST, "tsr.mode=quick")
        .ranExactly(ALL)
        .says("missed 1 failure: " + ROUNDING, "would have passed", "tsr: over 2 builds, it would");
  }
}
