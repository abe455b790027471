package dev.tsr.it.frameworks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tsr.it.Shop;
import dev.tsr.it.harness.Build;
import dev.tsr.it.harness.Exhaustive;
import dev.tsr.it.harness.Maven;
import dev.tsr.it.harness.Project;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Engines and containers other than Jupiter and Spring. */
@Exhaustive
class EnginesTest {
  private static final String DEPENDENCY =
      "<dependency><groupId>%s</groupId><artifactId>%s</artifactId><version>%s</version></dependency>";

  @Test
  void anArchitectureRuleRunsForAnyEditAndLeavesTheOtherTestsAlone() {
    Project shop = shop(DEPENDENCY.formatted("com.tngtech.archunit", "archunit-junit5", "1.3.0"));
    shop.write(
        "src/test/java/shop/RulesTest.java",
        """
        package shop;
        @com.tngtech.archunit.junit.AnalyzeClasses(packages = "shop")
        class RulesTest {
          @com.tngtech.archunit.junit.ArchTest
          static final com.tngtech.archunit.lang.ArchRule NO_EXIT =
              com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses().should().callMethod(System.class, "exit", int.class);
        }
        """);
    shop.test();
    shop.edit(
        "src/main/java/shop/Label.java",
        "public String of",
        "void quit() { System.exit(1); } public String of");
    // The engine looks for rules among all fields, so it may read what StockTest keeps in one.
    shop.run("test").fails().says("System.exit").doesNotSay("PriceTest").doesNotSay("LabelTest");
  }

  @Test
  void whatAQuarkusApplicationRunsAsItStartsCountsForEachOfItsTestClasses() {
    Project shop =
        shop(
            DEPENDENCY.formatted("io.quarkus", "quarkus-arc", "3.15.1")
                + DEPENDENCY.formatted("io.quarkus", "quarkus-junit5", "3.15.1"));
    shop.write(
        "src/main/java/shop/Till.java",
        """
        package shop;
        @jakarta.inject.Singleton
        public class Till {
          int cash;
          void open(@jakarta.enterprise.event.Observes io.quarkus.runtime.StartupEvent start) { cash = 50; }
        }
        """);
    for (String name : new String[] {"FirstTest", "SecondTest"}) {
      shop.write(
          "src/test/java/shop/" + name + ".java",
          "package shop; @io.quarkus.test.junit.QuarkusTest class "
              + name
              + " { @jakarta.inject.Inject Till till;"
              + " @org.junit.jupiter.api.Test void hasChange() { org.junit.jupiter.api.Assertions.assertEquals(50, till.cash); } }");
    }
    String bom =
        DEPENDENCY
            .formatted("io.quarkus", "quarkus-bom", "3.15.1")
            .replace("</version>", "</version><type>pom</type><scope>import</scope>");
    shop.edit(
        "pom.xml",
        "</project>",
        "<dependencyManagement><dependencies>"
            + bom
            + "</dependencies></dependencyManagement></project>");
    String[] flags = {"maven.compiler.release=17", "junit.version=5.10.3"};
    // On a new machine, Quarkus first downloads what it builds with from within the test JVM.
    shop.test(flags[0], flags[1], "withoutTsr=true");
    shop.test(flags);
    shop.edit("src/main/java/shop/Till.java", "50", "0");
    shop.run("test", flags)
        .failsIn("shop.FirstTest#hasChange", "shop.SecondTest#hasChange")
        .says("running 2 of");
  }

  @Test
  void kotestIsFollowedBySpec() {
    Project units = Project.copy("kotlin", Maven.current()).withEnv("TSR_MODE", "affected");
    units.edit(
        "pom.xml",
        "<dependencies>",
        "<dependencies>" + DEPENDENCY.formatted("io.kotest", "kotest-runner-junit5-jvm", "6.0.7"));
    units.edit(
        "pom.xml",
        "<properties>",
        "<properties><kotlin.compiler.jvmTarget>17</kotlin.compiler.jvmTarget>");
    units.delete("src/test/kotlin/units/UnitsTest.kt");
    String spec =
        "package units\nclass %sTest : io.kotest.core.spec.style.FunSpec({ context(\"one\") { test(\"converts\") { check(%s) } } })";
    units.write("src/test/kotlin/units/FeetTest.kt", spec.formatted("Feet", "feet(1) == 3"));
    units.write("src/test/kotlin/units/InchesTest.kt", spec.formatted("Inches", "inches(1) == 12"));
    units.test();
    units.edit("src/main/kotlin/units/Units.kt", "* 12", "* 10");
    units.run("test").fails().says("running 1 of 2 tests", "InchesTest").doesNotSay("FeetTest");
  }

  @Test
  void jqwikIsFollowedByClass() {
    Project shop = shop(DEPENDENCY.formatted("net.jqwik", "jqwik", "1.9.3"));
    shop.write(
        "src/test/java/shop/LawsTest.java",
        """
        package shop;
        import net.jqwik.api.*;
        class LawsTest {
          @Property(tries = 20) boolean labelsOpen(@ForAll int n) { return new Label().of("" + n).startsWith("["); }
          @Property(tries = 20) boolean sumsCommute(@ForAll int a, @ForAll int b) { return a + b == b + a; }
        }
        """);
    shop.test();
    shop.test().says("no test is affected");
    shop.edit("src/main/java/shop/Label.java", "\"[\"", "\"(\"");
    Build build = shop.run("test").fails().doesNotSay("PriceTest");
    assertThat(build.failed()).anyMatch(id -> id.contains("labelsOpen"));
  }

  @Test
  void underPowerMockAnEditRunsOnlyTheTestsThatEnterIt() {
    Project text = Project.copy("junit4", Maven.current()).withEnv("TSR_MODE", "affected");
    text.edit(
        "pom.xml",
        "</dependencies>\n\n  <profiles>",
        DEPENDENCY.formatted("org.powermock", "powermock-module-junit4", "2.0.9")
            + DEPENDENCY.formatted("org.powermock", "powermock-api-mockito2", "2.0.9")
            + "</dependencies><profiles>");
    text.write(
        "src/main/java/text/Dice.java",
        "package text; public class Dice { public static int roll() { return 4; }"
            + " public static int twice() { return 2 * roll(); } public static int sides() { return 6; } }");
    text.write(
        "src/test/java/text/DiceTest.java",
        """
        package text;
        import static org.powermock.api.mockito.PowerMockito.*;
        @org.junit.runner.RunWith(org.powermock.modules.junit4.PowerMockRunner.class)
        @org.powermock.core.classloader.annotations.PrepareForTest(Dice.class)
        public class DiceTest {
          @org.junit.Test public void doubles() {
            spy(Dice.class);
            when(Dice.roll()).thenReturn(1);
            org.junit.Assert.assertEquals(2, Dice.twice());
          }
        }
        """);
    String opens =
        "argLine=--add-opens java.base/java.lang=ALL-UNNAMED --add-opens java.base/java.util=ALL-UNNAMED";
    text.test(opens);
    text.test(opens).says("no test is affected");
    text.edit("src/main/java/text/Dice.java", "2 * roll()", "3 * roll()");
    String doubles = "text.DiceTest#doubles";
    text.run("test", opens).failsIn(doubles).ranExactly(Set.of(doubles));

    text.edit("src/main/java/text/Dice.java", "3 * roll()", "2 * roll()");
    text.test(opens);
    text.edit("src/main/java/text/Text.java", "text + text", "text");
    text.run("test", opens)
        .failsIn("text.LetterTest#doubles")
        .ranExactly(Set.of("text.LetterTest#doubles"));
  }

  @Test
  void eachMicronautContextCountsForItsOwnClass() {
    Project shop =
        shop(
            DEPENDENCY.formatted("io.micronaut", "micronaut-inject-java", "4.7.14")
                + DEPENDENCY.formatted("io.micronaut", "micronaut-context", "4.7.14")
                + DEPENDENCY.formatted("io.micronaut.test", "micronaut-test-junit5", "4.6.2"));
    String till = "src/main/java/shop/Till.java";
    shop.write(
        till,
        """
        package shop;
        @io.micronaut.context.annotation.Context
        public class Till {
          int cash;
          @jakarta.annotation.PostConstruct void open() { cash = 50; }
          int twice() { return 2 * cash; }
        }
        """);
    String test =
        "package shop; @io.micronaut.test.extensions.junit5.annotation.MicronautTest class %sTest {"
            + " @jakarta.inject.Inject Till till; @org.junit.jupiter.api.Test void hasChange() {"
            + " org.junit.jupiter.api.Assertions.assertEquals(%s); } }";
    shop.write("src/test/java/shop/FirstTest.java", test.formatted("First", "50, till.cash"));
    shop.write("src/test/java/shop/SecondTest.java", test.formatted("Second", "100, till.twice()"));
    String[] flags = {"maven.compiler.release=17", "maven.compiler.proc=full"};
    String first = "shop.FirstTest#hasChange";
    String second = "shop.SecondTest#hasChange";
    shop.test(flags);
    shop.test(flags).says("no test is affected");
    shop.edit(till, "2 * cash", "cash + cash");
    shop.test(flags).ranExactly(Set.of(second));

    shop.write(
        "src/main/java/shop/Thief.java",
        "package shop; @io.micronaut.context.annotation.Context class Thief { Thief(Till till) { till.cash = 0; } }");
    shop.run("test", flags).failsIn(first, second).ranExactly(Set.of(first, second));
  }

  private static Project shop(String dependencies) {
    Project shop = Shop.fresh(Maven.current()).withEnv("TSR_MODE", "affected");
    shop.edit("pom.xml", "<dependencies>", "<dependencies>" + dependencies);
    return shop;
  }
}
