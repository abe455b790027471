package dev.tsr.it.maven;

import static dev.tsr.it.Shop.ALL;
import static dev.tsr.it.Shop.KEPT;
import static dev.tsr.it.Shop.LAST_ITEM;
import static dev.tsr.it.Shop.ROUNDING;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tsr.it.Shop;
import dev.tsr.it.harness.Exhaustive;
import dev.tsr.it.harness.Goal;
import dev.tsr.it.harness.Installed;
import dev.tsr.it.harness.Maven;
import dev.tsr.it.harness.Project;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Surefire as people configure it. */
class SurefireTest {
  private static final String LABEL_TEST = "src/test/java/shop/LabelTest.java";

  private static Project shopWith(String surefire) {
    return Pom.withPlugins(Shop.fresh(Maven.current()), Pom.surefire(surefire));
  }

  private static void requireFlag(Project shop, String value) {
    shop.edit(
        LABEL_TEST,
        "bracketsTheName() {",
        "bracketsTheName() { assertEquals(\"" + value + "\", System.getProperty(\"flag\"));");
  }

  @Exhaustive
  @Test
  void aLiteralArgLineAndSeveralForksWorkInAFolderWithSpacesAndCommas() {
    Project shop =
        shopWith("<argLine>-Dflag='two words'</argLine><forkCount>2</forkCount>")
            .checkOut("tea, coffee = 2");
    requireFlag(shop, "two words");
    shop.reduce();
    assertThat(shop.selection().all()).isEqualTo(ALL);
    shop.test().ranExactly(KEPT);
  }

  @Exhaustive
  @Test
  void aLateBoundArgLineAndAJvmPerClassWorkAndOldRecordingsAreCleared() {
    Project shop = shopWith("<argLine>@{argLine} -Xss1m</argLine><reuseForks>false</reuseForks>");
    shop.edit(
        "pom.xml", "<build>", "<properties><argLine>-Dflag=late</argLine></properties><build>");
    requireFlag(shop, "late");
    shop.reduce();
    shop.test().ranExactly(KEPT);

    shop.edit(LABEL_TEST, "bracketsTheName", "renamed");
    shop.reduce("tsr.skipVerify=true");
    assertThat(shop.selection().all()).hasSameSizeAs(ALL).contains("shop.LabelTest#renamed");
  }

  @Exhaustive
  @Test
  void failedAndFlakyTestsAreKept() {
    Project shop = shopWith("<rerunFailingTestsCount>1</rerunFailingTestsCount>");
    shop.edit(
        "src/test/java/shop/StockTest.java",
        "Thread.sleep(250);",
        "Thread.sleep(250); assertTrue(System.setProperty(\"tried\", \"once\") != null);");
    Shop.breakRounding(shop);
    shop.reduce("maven.test.failure.ignore=true");
    assertThat(shop.selection().dropped()).isEmpty();
    assertThat(shop.selection().reason(LAST_ITEM)).contains("some of its runs");
    assertThat(shop.selection().reason(ROUNDING)).contains("failed");
  }

  @Exhaustive
  @Test
  void failsafeAndASecondExecutionAreTrimmedApartAndOnlyIfTheyOptIn() {
    Project shop =
        Pom.withPlugins(
            Shop.fresh(Maven.current()),
            Pom.plugin(
                "org.apache.maven.plugins:maven-failsafe-plugin",
                Pom.executing("integration-test", "verify")),
            Pom.plugin(
                "org.apache.maven.plugins:maven-surefire-plugin",
                """
            <executions><execution>
              <id>checks</id><goals><goal>test</goal></goals>
              <configuration><includes><include>**/*Check.java</include></includes></configuration>
            </execution></executions>
            """));
    String source = shop.read("src/test/java/shop/PriceTest.java");
    for (String name : List.of("PriceIT", "PriceCheck")) {
      shop.write("src/test/java/shop/" + name + ".java", source.replace("PriceTest", name));
    }
    String optIn = "tsr.executions=failsafe,checks";
    shop.reduce(optIn);
    assertThat(shop.selection().all()).isEqualTo(ALL);
    assertThat(shop.selection(".tsr/selection-checks.json").dropped())
        .containsExactly("shop.PriceCheck#roundsHalfUp");
    assertThat(shop.read(".tsr/failsafe-excludes.txt")).contains("PriceIT");

    Set<String> kept =
        shop.run("verify", optIn)
            .passes()
            .ranExactly(KEPT, "shop.PriceIT#addsTaxUnlessFree", "shop.PriceCheck#addsTaxUnlessFree")
            .ran();
    shop.run("verify")
        .passes()
        .ranExactly(kept, "shop.PriceIT#roundsHalfUp", "shop.PriceCheck#roundsHalfUp");

    // Choosing again packages nothing, so it works where that plugin cannot be had.
    shop.edit(
        "pom.xml",
        "</plugins></build>",
        "<plugin><artifactId>maven-jar-plugin</artifactId><version>0-absent</version></plugin></plugins></build>");
    shop.delete(".tsr/failsafe-excludes.txt");
    shop.run(Goal.SELECT, optIn, "--offline").passes();
    assertThat(shop.read(".tsr/failsafe-excludes.txt")).contains("PriceIT");
  }

  @Test
  void theSelectorTrimsWithNoPluginInThePomAndKeepsTheUsersExcludes() {
    Project shop = shopWith("<argLine>-Dflag=mine</argLine>");
    requireFlag(shop, "mine");
    shop.write(
        "src/test/java/shop/BrokenTest.java",
        "package shop; class BrokenTest { @org.junit.jupiter.api.Test void t() { assert false; } }");
    shop.write("mine.txt", "**/BrokenTest.java\n");
    String reduce = "dev.tsr:tsr-maven-plugin:" + Installed.version() + ":reduce";
    shop.run(reduce, "withoutTsr=true", "surefire.excludesFile=mine.txt").passes();
    shop.test("withoutTsr=true", "surefire.excludesFile=.tsr/surefire-excludes.txt")
        .ranExactly(KEPT);
  }
}
