package dev.tsr.it.affected;

import static dev.tsr.it.affected.SharedStateTest.TESTS;
import static dev.tsr.it.affected.SharedStateTest.WELCOMES;
import static dev.tsr.it.affected.SharedStateTest.addTest;
import static dev.tsr.it.affected.SharedStateTest.bankWith;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tsr.it.harness.Build;
import dev.tsr.it.harness.Exhaustive;
import dev.tsr.it.harness.Goal;
import dev.tsr.it.harness.Maven;
import dev.tsr.it.harness.Project;
import dev.tsr.it.maven.Pom;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Mocks through which tests pass state to each other. */
class MocksTest {
  private static final String MOCKITO = "org.mockito:mockito-core:5.17.0";

  /** Mockito keeps the state of a class's mock apart from it, and that of an interface's in it. */
  @ParameterizedTest
  @Exhaustive
  @ValueSource(strings = {"class Rate { int of() { return 0; } }", "interface Rate { int of(); }"})
  void whatASharedMockIsTaughtReachesItsLaterUsers(String rate) {
    Project bank = bankWith(MOCKITO);
    bank.write("src/main/java/bank/Rate.java", "package bank; " + rate);
    bank.write(
        TESTS + "Mocks.java",
        "package bank; class Mocks { static final Rate RATE = org.mockito.Mockito.mock(Rate.class); }");
    checkTheLessonReachesTheAsker(
        bank, "org.mockito.Mockito.when(Mocks.RATE.of()).thenReturn(3);", "Mocks.RATE.of()");
  }

  /** Mockito 1 has no way to list what a mock was taught. */
  @Test
  @Exhaustive
  void aSharedMockThatCannotBeAskedLinksItsUsers() {
    Project bank = bankWith("org.mockito:mockito-all:1.10.19");
    bank.edit(
        "pom.xml",
        "</properties>",
        "<argLine>--add-opens java.base/java.lang=ALL-UNNAMED</argLine></properties>");
    bank.write(
        TESTS + "Mocks.java",
        """
        package bank;
        import java.util.function.IntSupplier;
        class Mocks {
          static final IntSupplier RATE = org.mockito.Mockito.mock(IntSupplier.class);
        }
        """);
    checkTheLessonReachesTheAsker(
        bank,
        "org.mockito.Mockito.when(Mocks.RATE.getAsInt()).thenReturn(3);",
        "Mocks.RATE.getAsInt()");
  }

  /** One test teaches a shared mock to answer 3, and a later one asks it. */
  private static void checkTheLessonReachesTheAsker(Project bank, String lesson, String question) {
    addTest(bank, "ETeachesTest", lesson);
    addTest(
        bank, "FAsksTest", "org.junit.jupiter.api.Assertions.assertEquals(3, " + question + ");");
    bank.test();

    bank.edit(TESTS + "ETeachesTest.java", "(3)", "(4)");
    bank.run(Goal.TEST)
        .ranExactly(Set.of("bank.ETeachesTest#runs", "bank.FAsksTest#runs"))
        .failsIn("bank.FAsksTest#runs");
  }

  @Test
  @Exhaustive
  void aStaticMockReachesOtherClassesOnlyIfItIsLeftOpen() {
    Project bank = bankWith(MOCKITO);
    String test = TESTS + "CMocksTest.java";
    bank.write(
        test,
        """
        package bank;
        import org.junit.jupiter.api.*;
        class CMocksTest {
          static org.mockito.MockedStatic<Lobby> lobby;
          @BeforeAll static void open() { lobby = org.mockito.Mockito.mockStatic(Lobby.class); }
          @AfterAll static void tidy() { lobby.close(); }
          @Test void isSilent() { Assertions.assertNull(Lobby.welcome()); }
        }
        """);
    bank.test();
    bank.edit(test, "welcome()", "welcome(), \"a mock\"");
    bank.test().ranExactly(Set.of("bank.CMocksTest#isSilent"));

    bank.edit(test, "lobby.close();", "");
    bank.run(Goal.TEST).failsIn(WELCOMES).says("the tests run again");
  }

  /** EasyMock makes a proxy of the JDK for an interface. */
  @Test
  void whatTheHandlerOfASharedProxyHoldsReachesItsLaterUsers() {
    Project bank = bankWith("org.easymock:easymock:5.6.0");
    bank.write(
        TESTS + "Mocks.java",
        """
        package bank;
        import java.util.function.IntSupplier;
        class Mocks {
          static final IntSupplier RATE = org.easymock.EasyMock.mock(IntSupplier.class);
        }
        """);
    checkTheLessonReachesTheAsker(
        bank,
        "org.easymock.EasyMock.expect(Mocks.RATE.getAsInt()).andReturn(3);"
            + " org.easymock.EasyMock.replay(Mocks.RATE);",
        "Mocks.RATE.getAsInt()");
  }

  @Test
  @Exhaustive
  void mockkLinksOnlyThoseWhoShareAMockOrMeetOneThatIsLeftOpen() {
    Project units = Affected.project("kotlin", Maven.current());
    Pom.withDependency(units, "io.mockk:mockk-jvm:1.14.6");
    units.edit(
        "pom.xml",
        "</properties>",
        "<surefire.runOrder>alphabetical</surefire.runOrder></properties>");
    units.delete("src/test/kotlin/units/UnitsTest.kt");
    String tests = "src/test/kotlin/units/Tests.kt";
    units.write(
        tests,
        """
        package units
        import io.mockk.*
        import org.junit.jupiter.api.*
        class Rate { fun of() = 0 }
        class Bank { fun rate() = Rate() }
        object Clock { fun now() = 1 }
        object Shared { val bank = mockk<Bank>() }
        class ATest { @Test fun runs() { every { Shared.bank.rate().of() } returns 3 } }
        class BTest { @Test fun runs() { Assertions.assertEquals(3, Shared.bank.rate().of()) } }
        class CTest { @Test fun runs() { val own = mockk<Rate>(); every { own.of() } returns 5; own.of() } }
        class DTest { @Test fun runs() { mockkObject(Clock); every { Clock.now() } returns 2; unmockkObject(Clock) } }
        class ETest { @Test fun runs() { Assertions.assertEquals(1, Clock.now()) } }
        """);
    units.test();

    units.edit(tests, "returns 3", "returns 4");
    units
        .run(Goal.TEST)
        .ranExactly(Set.of("units.ATest#runs", "units.BTest#runs"))
        .failsIn("units.BTest#runs");

    units.edit(tests, "; unmockkObject(Clock)", "");
    Build leftOpen = units.run(Goal.TEST);
    assertThat(leftOpen.failed()).containsOnly("units.BTest#runs", "units.ETest#runs");
  }
}
