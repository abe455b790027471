package dev.tsr.it.affected;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tsr.it.Shop;
import dev.tsr.it.harness.Build;
import dev.tsr.it.harness.BuildTool;
import dev.tsr.it.harness.EachTool;
import dev.tsr.it.harness.EachToolIfExhaustive;
import dev.tsr.it.harness.Exhaustive;
import dev.tsr.it.harness.Goal;
import dev.tsr.it.harness.Io;
import dev.tsr.it.harness.Maven;
import dev.tsr.it.harness.Project;
import dev.tsr.it.maven.Pom;
import java.nio.file.Files;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests that pass state to each other, in real builds. {@code StateSafetyTest} tries far more. */
class SharedStateTest {
  static final String TESTS = "src/test/java/bank/";
  private static final String OPENS = "bank.ATellerTest#opensTheDay";
  private static final String AUDITS = "bank.BAuditTest#findsTheDayOpen";
  private static final String COUNTS = "bank.CCashTest#countsCoins";
  static final String WELCOMES = "bank.DLobbyTest#welcomes";

  @EachToolIfExhaustive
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

  @Test
  @Exhaustive
  void aTestThatLeavesTheZoneChangedBringsOthersBackOnlyWithAnotherZone() {
    Project bank = Affected.project("bank", Maven.current());
    String cash = "src/main/java/bank/Cash.java";
    String setZone =
        "java.util.TimeZone.setDefault(java.util.TimeZone.getTimeZone(\"Asia/Tokyo\"));";
    bank.edit(cash, "return", setZone + " return");
    bank.edit(
        "src/main/java/bank/Lobby.java",
        "return greeting;",
        "return java.util.TimeZone.getDefault().getID().contains(\"Tokyo\") ? greeting : null;");
    bank.test();

    bank.edit(cash, "Tokyo\"", "Tokyo\".trim()");
    bank.test().ranExactly(Set.of(COUNTS));
    bank.edit(cash, "Tokyo", "Seoul");
    bank.run(Goal.TEST).failsIn(WELCOMES).says("leaves in the default locale or zone");
  }

  @Test
  @Exhaustive
  void whatAClassPutsBackReachesNoOtherClass() {
    Project bank = Affected.project("bank", Maven.current());
    String cash = "src/main/java/bank/Cash.java";
    String cashTest = "src/test/java/bank/CCashTest.java";
    String putsBack = "Lobby.greeting = before;";
    bank.edit(cash, "return", "Lobby.greeting = \"bye\"; return");
    bank.edit(
        cashTest,
        "@Test",
        "static String before = Lobby.greeting;"
            + " @org.junit.jupiter.api.AfterAll static void tidy() { "
            + putsBack
            + " } @Test");
    bank.test();

    bank.edit(cash, "bye", "later");
    bank.test().ranExactly(Set.of(COUNTS));
    bank.edit(cashTest, putsBack, "");
    bank.run(Goal.TEST).failsIn(WELCOMES);
  }

  /** The agent doesn't watch the state of logging. */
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

  @Test
  void aCommittedRowLinksTheTestsOfItsTableAndOneThatIsRolledBackDoesNot() {
    checkRows("com.h2database:h2:2.3.232", "h2:mem:bank;DB_CLOSE_DELAY=-1");
  }

  @ParameterizedTest
  @Exhaustive
  @CsvSource({
    "org.hsqldb:hsqldb:2.7.4, hsqldb:mem:bank",
    "org.apache.derby:derby:10.14.2.0, derby:memory:bank;create=true",
    "org.xerial:sqlite-jdbc:3.46.1.3, sqlite:target/bank.db"
  })
  void soItIsInOtherDatabases(String driver, String url) {
    checkRows(driver, url);
  }

  @Test
  void aPropertyThatATestNowLeavesReachesThoseWhoReadAllProperties() {
    Project bank = Affected.project("bank", Maven.current());
    addTest(
        bank,
        "EListsTest",
        "org.junit.jupiter.api.Assertions.assertFalse(System.getProperties().toString().contains(\"=short\"));");
    bank.test();

    bank.edit(
        "src/main/java/bank/Cash.java",
        "return",
        "System.setProperty(\"till\", \"short\"); return");
    bank.run(Goal.TEST)
        .ranExactly(Set.of(COUNTS, "bank.EListsTest#runs"))
        .failsIn("bank.EListsTest#runs");
  }

  static void addTest(Project bank, String name, String code) {
    bank.write(
        TESTS + name + ".java",
        "package bank; class %s { @org.junit.jupiter.api.Test void runs() { %s } }"
            .formatted(name, code));
  }

  static Project bankWith(String driver) {
    Project bank = Affected.project("bank", Maven.current());
    Pom.withDependency(bank, driver);
    return bank;
  }

  private static Project bankWithBooks(String driver, String url) {
    Project bank = bankWith(driver);
    bank.write(
        "src/main/java/bank/Books.java",
        """
    package bank;

    import java.sql.*;

    class Books {
      static int run(boolean commits, String... statements) {
        try (Connection books = DriverManager.getConnection("jdbc:%s")) {
          books.setAutoCommit(false);
          int found = 0;
          for (String text : statements) {
            PreparedStatement statement = books.prepareStatement(text);
            ResultSet rows = statement.execute() ? statement.getResultSet() : null;
            found = rows != null && rows.next() ? rows.getInt(1) : 0;
            statement.close();
          }
          if (commits) {
            books.commit();
          } else {
            books.rollback();
          }
          return found;
        } catch (SQLException e) {
          throw new IllegalStateException(e);
        }
      }
    }
    """
            .formatted(url));
    bank.delete("src/test/java/bank/BAuditTest.java");
    return bank;
  }

  @Test
  @Exhaustive
  void theKeysThatARolledBackTestUsesUpReachTheNextThatAddsARow() {
    Project bank = bankWithBooks("com.h2database:h2:2.3.232", "h2:mem:bank;DB_CLOSE_DELAY=-1");
    String cash = "src/main/java/bank/Cash.java";
    String adds = "Books.run(false, \"insert into t (n) values (1)\", \"select max(id) from t\")";
    bank.edit(
        "src/test/java/bank/ATellerTest.java",
        "Day.open = true;",
        "Day.open = true; Books.run(true, \"create table t (id int auto_increment, n int)\");");
    bank.edit(cash, "return", adds + "; return");
    bank.edit(
        "src/main/java/bank/Lobby.java",
        "return greeting;",
        "return " + adds + " == 2 ? greeting : null;");
    bank.test();

    bank.edit(cash, "(1)", "(1), (2)");
    bank.run(Goal.TEST).failsIn(WELCOMES).says("the generated keys of t in the database");
  }

  private static void checkRows(String driver, String url) {
    Project bank = bankWithBooks(driver, url);
    String teller = "src/test/java/bank/ATellerTest.java";
    String cash = "src/main/java/bank/Cash.java";
    bank.edit(
        teller,
        "Day.open = true;",
        "Day.open = true; Books.run(true, \"create table t (n int)\", \"insert into t values (5)\");");
    bank.edit(cash, "return", "Books.run(false, \"insert into t values (1)\"); return");
    bank.edit(
        "src/main/java/bank/Lobby.java",
        "return greeting;",
        "return Books.run(true, \"select sum(n) from t\") == 5 ? greeting : null;");
    bank.test().ranExactly(Set.of(OPENS, COUNTS, WELCOMES));

    bank.delete("target");
    bank.edit(cash, "(1)", "(2)");
    bank.test().ranExactly(Set.of(OPENS, COUNTS));
    bank.delete("target");
    bank.edit(teller, "(5)", "(6)");
    bank.run(Goal.TEST).failsIn(WELCOMES);

    bank.delete("target");
    bank.edit(
        teller, "insert into t values (6)", "insert into t values (5)\", \"create table u (n int)");
    bank.edit(cash, "false, \"insert into t", "true, \"insert into u");
    bank.test().ranExactly(Set.of(OPENS, COUNTS, WELCOMES));
    bank.delete("target");
    bank.edit(cash, "(2)", "(3)");
    bank.test().ranExactly(Set.of(OPENS, COUNTS));
    bank.delete("target");
    bank.edit(cash, "into u", "into t");
    Build twice = bank.run(Goal.TEST).failsIn(WELCOMES).says("the table t of the database");
    if (url.startsWith("sqlite")) {
      twice.says("moved 1 file that the tests made to");
      assertThat(bank.path("target/tsr/runs/default-test/set-aside"))
          .isDirectoryRecursivelyContaining("glob:**/bank.db");
    }
  }

  @Test
  @Exhaustive
  void aSecondRunKnowsTheDatabaseThatTheFirstLeftOnDisk() {
    Project bank = bankWith("org.apache.derby:derby:10.14.2.0");
    String cash = "src/main/java/bank/Cash.java";
    bank.edit(
        cash,
        "return",
        "try { java.sql.DriverManager.getConnection(\"jdbc:derby:books;create=true\").close(); }"
            + " catch (java.sql.SQLException e) { throw new IllegalStateException(e); } return");
    bank.edit("src/main/java/bank/Lobby.java", "return greeting;", "return greeting.trim();");
    bank.test();

    bank.edit(cash, "return", "Lobby.greeting = \"hello \"; return");
    bank.test().ranExactly(Set.of(COUNTS, WELCOMES)).says("the tests run again");
    Affected.ranNothing(bank.test());
  }

  @EachToolIfExhaustive
  void aPlainFailureCostsNoSecondRun(BuildTool tool) {
    Project shop = Affected.learnedShop(tool);
    Shop.breakRounding(shop);
    assertThat(Affected.testJvms(shop.run(Goal.TEST).failsIn(Shop.ROUNDING))).isEqualTo(1);
  }
}
