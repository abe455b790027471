package dev.tsr.it.affected;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tsr.it.Shop;
import dev.tsr.it.harness.BuildTool;
import dev.tsr.it.harness.EachTool;
import dev.tsr.it.harness.EachToolIfExhaustive;
import dev.tsr.it.harness.Goal;
import dev.tsr.it.harness.Io;
import dev.tsr.it.harness.Project;
import java.nio.file.Files;
import java.util.Set;

/** Tests that pass state to each other, in real builds. {@code StateSafetyTest} tries far more. */
class SharedStateTest {
  private static final String OPENS = "bank.ATellerTest#opensTheDay";
  private static final String AUDITS = "bank.BAuditTest#findsTheDayOpen";
  private static final String COUNTS = "bank.CCashTest#countsCoins";
  private static final String WELCOMES = "bank.DLobbyTest#welcomes";

  @EachTool
  void aReaderRunsWithItsWriterAndComesBackForANewOne(BuildTool tool) {
    Project bank = Affected.project("bank", tool);
    bank.test().ranExactly(Set.of(OPENS, AUDITS, COUNTS, WELCOMES));

    bank.edit("src/main/java/bank/Audit.java", "\"open: \" +", "\"open:\" + \" \".trim() + ' ' +");
    String reason = "the sake of BAuditTest.findsTheDayOpen, which uses Day.open";
    bank.test().ranExactly(Set.of(OPENS, AUDITS)).says(reason);
    assertThat(Io.get(() -> Files.readString(bank.output("tsr/run.html")))).contains(reason);

    bank.edit("src/main/java/bank/Cash.java", "return", "Lobby.greeting = \"bye\"; return");
    bank.run(Goal.TEST)
        .ranExactly(Set.of(COUNTS, WELCOMES))
        .failsIn(WELCOMES)
        .says("the tests run again");
  }

  /** The agent doesn't watch a library's static fields. */
  @EachTool
  void aFailureThatOnlySkippingCausedIsCheckedAndTheTieIsRemembered(BuildTool tool) {
    Project bank = Affected.project("bank", tool);
    String level = "java.util.logging.Logger.getGlobal()";
    bank.edit(
        "src/main/java/bank/Cash.java",
        "return",
        level + ".setLevel(java.util.logging.Level.OFF); return");
    bank.edit(
        "src/main/java/bank/Lobby.java",
        "return greeting;",
        "return " + level + ".getLevel() == null ? null : greeting;");
    bank.test();

    bank.edit("src/main/java/bank/Lobby.java", ": greeting;", ": greeting.trim();");
    bank.test()
        .ranExactly(Set.of(COUNTS, WELCOMES))
        .says(WELCOMES + " depends on the order of tests");
    bank.edit("src/main/java/bank/Lobby.java", ".trim()", ".intern()");
    bank.test().ranExactly(Set.of(COUNTS, WELCOMES)).doesNotSay("the tests run again");
  }

  @EachToolIfExhaustive
  void aPlainFailureCostsNoSecondRun(BuildTool tool) {
    Project shop = Affected.learnedShop(tool);
    Shop.breakRounding(shop);
    assertThat(Affected.testJvms(shop.run(Goal.TEST).failsIn(Shop.ROUNDING))).isEqualTo(1);
  }
}
