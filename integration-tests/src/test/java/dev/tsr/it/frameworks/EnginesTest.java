package dev.tsr.it.frameworks;

import dev.tsr.it.Shop;
import dev.tsr.it.harness.Exhaustive;
import dev.tsr.it.harness.Maven;
import dev.tsr.it.harness.Project;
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

  private static Project shop(String dependencies) {
    Project shop = Shop.fresh(Maven.current()).withEnv("TSR_MODE", "affected");
    shop.edit("pom.xml", "<dependencies>", "<dependencies>" + dependencies);
    return shop;
  }
}
