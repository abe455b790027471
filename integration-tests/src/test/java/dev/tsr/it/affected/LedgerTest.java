package dev.tsr.it.affected;

import static dev.tsr.it.Shop.ALL;
import static dev.tsr.it.Shop.LAST_ITEM;
import static dev.tsr.it.affected.Affected.LEDGER;
import static dev.tsr.it.affected.Affected.PRICE;
import static dev.tsr.it.affected.Affected.ranNothing;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tsr.it.harness.Build;
import dev.tsr.it.harness.BuildTool;
import dev.tsr.it.harness.EachTool;
import dev.tsr.it.harness.EachToolIfExhaustive;
import dev.tsr.it.harness.Exhaustive;
import dev.tsr.it.harness.Goal;
import dev.tsr.it.harness.Maven;
import dev.tsr.it.harness.Project;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;

/** Ledgers add up, and whatever befalls one costs time, but never a test or the build. */
class LedgerTest {
  private static final String STOCK_TEST = "src/test/java/shop/StockTest.java";

  private static void copyLedger(Project from, Project to) throws IOException {
    FileUtils.copyDirectory(from.path(LEDGER).toFile(), to.path(LEDGER).toFile());
  }

  @EachToolIfExhaustive
  void theLedgersOfTwoBranchesCopiedTogetherCoverTheirMerge(BuildTool tool) throws IOException {
    Project ours = Affected.learnedShop(tool);
    Affected.editPrice(ours);
    ours.test().ranExactly(PRICE);
    Project theirs = Affected.learnedShop(tool);
    Affected.editLabel(theirs);
    theirs.test().ranExactly(Set.of(Affected.LABEL));

    Affected.editLabel(ours);
    copyLedger(theirs, ours);
    ranNothing(ours.test());
  }

  @EachTool
  @Exhaustive
  void shardsRunEachTestOnceAndTheirLedgersAddUp(BuildTool tool) throws IOException {
    Project whole = Affected.project("shop", tool);
    List<String> ran = new ArrayList<>();
    for (String shard : List.of("tsr.shard=1/2", "tsr.shard=2/2")) {
      Project node = Affected.project("shop", tool);
      ran.addAll(node.test(shard).invocations());
      node.test(shard).ranExactly(Set.of());
      copyLedger(node, whole);
    }
    assertThat(ran).containsExactlyInAnyOrderElementsOf(ALL);
    ranNothing(whole.test());

    Affected.editPrice(whole);
    ran.clear();
    for (String shard : List.of("tsr.shard=1/2", "tsr.shard=2/2")) {
      ran.addAll(whole.checkOut("node").test(shard).invocations());
    }
    assertThat(ran).containsExactlyInAnyOrderElementsOf(PRICE);
  }

  @EachTool
  @Exhaustive
  void oneShardsLedgerLeavesTheOtherShardsTestsToRun(BuildTool tool) {
    Project shop = Affected.project("shop", tool);
    List<String> ran = new ArrayList<>(shop.test("tsr.shard=1/2").invocations());
    assertThat(ran).isNotEmpty().hasSizeLessThan(ALL.size());
    ran.addAll(shop.test().invocations());
    assertThat(ran).containsExactlyInAnyOrderElementsOf(ALL);
  }

  @EachToolIfExhaustive
  void aTruncatedLedgerCostsOneFullRun(BuildTool tool) throws IOException {
    Project shop = Affected.learnedShop(tool);
    for (File file : Affected.ledgerFiles(shop)) {
      byte[] bytes = Files.readAllBytes(file.toPath());
      Files.write(file.toPath(), Arrays.copyOf(bytes, bytes.length / 2));
    }
    shop.test().ranExactly(ALL).says("damaged");
    ranNothing(shop.test());
  }

  /** A file in a folder's place stops even a user who may write anywhere. */
  @EachToolIfExhaustive
  @Exhaustive
  void aFolderThatCannotBeWrittenRunsAllTestsAndPasses(BuildTool tool) {
    Project shop = Affected.project("shop", tool);
    shop.write(LEDGER, "in the way");
    assertThat(shop.test().ranExactly(ALL).output()).containsPattern("tsr: .*\\.tsr.cache");

    shop = Affected.learnedShop(tool);
    Affected.editPrice(shop);
    shop.write(tool.buildFolder() + "/tsr", "in the way");
    shop.test().ranExactly(ALL).says("tsr: all tests run");
  }

  @EachTool
  @Exhaustive
  void aBadSettingOrAFailedRecordingStillFailsTheBuild(BuildTool tool) {
    Project shop = Affected.project("shop", tool);
    shop.run(Goal.TEST, "tsr.mode=afected").fails().ranExactly(Set.of()).says("afected");
    shop.write(tool.buildFolder() + "/tsr/runs", "in the way");
    shop.run(Goal.TEST, "tsr.mode=record").fails().ranExactly(Set.of());
  }

  @Exhaustive
  @EachTool
  void aCrashFailsUntilItIsMendedAndNoPassOfItsJvmIsTrusted(BuildTool tool) {
    Project shop = Affected.project("shop", tool);
    String[] inOrder = {"surefire.runOrder=alphabetical"};
    shop.write(
        "src/test/resources/junit-platform.properties",
        "junit.jupiter.testclass.order.default=org.junit.jupiter.api.ClassOrderer$ClassName");
    shop.edit(STOCK_TEST, "Thread.sleep(250)", "Runtime.getRuntime().halt(1)");
    shop.run(Goal.TEST, inOrder).fails();
    shop.run(Goal.TEST, inOrder).fails();

    shop.edit(STOCK_TEST, "Runtime.getRuntime().halt(1)", "Thread.sleep(1)");
    shop.test(inOrder).ranExactly(ALL).says("3 for a build that failed outside any test");
    ranNothing(shop.test(inOrder));
  }

  @Test
  @Exhaustive
  void aKilledBuildLeavesItsTestsToTheNext() {
    Project shop = Affected.learnedShop(Maven.current());
    shop.edit(
        STOCK_TEST,
        "Thread.sleep(250)",
        "System.out.println(\"napping\"); Thread.sleep(Long.getLong(\"nap\", 1))");
    shop.start("test", "nap=600000").killAt("napping");
    shop.test().ranExactly(Set.of(LAST_ITEM));
    ranNothing(shop.test());
  }

  /** Each build's test waits for the other's, so they surely overlap. */
  @Test
  @Exhaustive
  void twoBuildsAtOnceInOneCheckoutBothPassAndLearn() {
    Project shop = Affected.learnedShop(Maven.current());
    Affected.editPrice(shop);
    shop.write(
        "src/test/java/shop/MeetingTest.java",
        """
        package shop;

        class MeetingTest {
          @org.junit.jupiter.api.Test
          @org.junit.jupiter.api.Timeout(300)
          void meets() throws Exception {
            java.io.File place = new java.io.File("target/meeting");
            place.mkdirs();
            java.io.File.createTempFile("guest", null, place);
            while (place.list().length < 2) {
              Thread.sleep(20);
            }
          }
        }
        """);
    shop.run("test-compile").passes();
    List<CompletableFuture<Build>> builds = new ArrayList<>();
    for (String name : List.of("one", "two")) {
      // Surefire's own files must not meet.
      String[] apart = {"tempDir=" + name, "disableXmlReport=true"};
      builds.add(
          CompletableFuture.supplyAsync(
              () -> shop.run("surefire:test", apart), work -> new Thread(work).start()));
    }
    builds.forEach(build -> build.join().passes().says("Tests run: 3,").doesNotSay("WARNING] tsr"));

    shop.delete("src/test/java/shop/MeetingTest.java");
    shop.delete("target");
    ranNothing(shop.test());
  }
}
