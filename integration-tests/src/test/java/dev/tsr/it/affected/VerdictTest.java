package dev.tsr.it.affected;

import static dev.tsr.it.Shop.ALL;
import static dev.tsr.it.affected.Affected.ranNothing;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tsr.it.Shop;
import dev.tsr.it.harness.Build;
import dev.tsr.it.harness.BuildTool;
import dev.tsr.it.harness.EachTool;
import dev.tsr.it.harness.EachToolIfExhaustive;
import dev.tsr.it.harness.Exhaustive;
import dev.tsr.it.harness.Goal;
import dev.tsr.it.harness.Gradle;
import dev.tsr.it.harness.Io;
import dev.tsr.it.harness.Maven;
import dev.tsr.it.harness.Project;
import java.io.File;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Set;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;

/** A build that would be red without tsr is red with it, and stays so until it is mended. */
class VerdictTest {
  private static final String LABEL = "src/main/java/shop/Label.java";

  private static void addTest(Project shop, String className, String body) {
    shop.write(
        "src/test/java/shop/" + className + ".java",
        """
        package shop;

        import static org.junit.jupiter.api.Assertions.*;

        class %s {
          @org.junit.jupiter.api.Test
          void holds() throws Exception {
            %s
          }
        }
        """
            .formatted(className, body));
  }

  @EachToolIfExhaustive
  void aListenerThatThrowsAfterAllTestsPassedFailsTheNextBuildToo(BuildTool tool) {
    Project shop = Affected.project("shop", tool);
    if (tool instanceof Maven) {
      shop.edit(
          "pom.xml",
          "</dependencies>",
          "<dependency><groupId>org.junit.platform</groupId>"
              + "<artifactId>junit-platform-launcher</artifactId></dependency></dependencies>");
    }
    shop.edit("build.gradle", "testRuntimeOnly", "testImplementation");
    shop.write(
        "src/test/resources/META-INF/services/org.junit.platform.launcher.LauncherSessionListener",
        "shop.Audit");
    shop.write(
        "src/test/java/shop/Audit.java",
        """
        package shop;

        import org.junit.platform.launcher.*;

        public class Audit implements LauncherSessionListener {
          @Override
          public void launcherSessionClosed(LauncherSession session) {
            if (Boolean.getBoolean("left.open")) {
              throw new IllegalStateException("a label was left open");
            }
          }
        }
        """);
    shop.test().ranExactly(ALL);
    shop.edit(LABEL, "return", "System.setProperty(\"left.open\", \"true\"); return");
    // Gradle does not print the listener's message.
    String failure =
        tool instanceof Maven ? "a label was left open" : "Could not complete execution";
    shop.run(Goal.TEST).fails().says(failure);
    shop.run(Goal.TEST).fails().says(failure);
  }

  @EachTool
  @Exhaustive
  void aForkThatTimesOutFailsTheNextBuildToo(BuildTool tool) {
    Project shop = Affected.project("shop", tool);
    Affected.append(shop, "build.gradle", "test.timeout = java.time.Duration.ofSeconds(20)");
    shop.test("surefire.timeout=20").ranExactly(ALL);
    shop.edit(
        LABEL,
        "return",
        "java.util.concurrent.locks.LockSupport.parkNanos(40_000_000_000L); return");
    shop.run(Goal.TEST, "surefire.timeout=20").fails();
    shop.run(Goal.TEST, "surefire.timeout=20").fails();
  }

  @EachToolIfExhaustive
  void aFailureRunsUntilItPassesEvenIfItsPageIsDamaged(BuildTool tool) {
    Project shop = Affected.learnedShop(tool);
    Shop.breakRounding(shop);
    shop.run(Goal.TEST).failsIn(Shop.ROUNDING);
    File newest =
        Affected.ledgerFiles(shop).stream()
            .filter(file -> file.getName().endsWith(".page"))
            .max(Comparator.comparing(File::lastModified))
            .orElseThrow();
    Io.run(
        () -> Files.write(newest.toPath(), Arrays.copyOf(Files.readAllBytes(newest.toPath()), 40)));
    shop.edit("src/main/java/shop/Price.java", "TAX_PERCENT))", "TAX_PERCENT) + 50)");
    shop.test().ranExactly(ALL).says("no earlier pass counts");
    ranNothing(shop.test());
  }

  @EachToolIfExhaustive
  @Exhaustive
  void aTestClassWhoseNameBeginsWithADollarSignIsLearntLikeAnyOther(BuildTool tool) {
    Project shop = Affected.learnedShop(tool);
    addTest(shop, "$MoneyTest", "assertEquals(7, new Price().gross(7, true));");
    Build first = shop.test();
    Affected.editLabel(shop);
    shop.test().ranExactly(Set.of(Affected.LABEL));
    shop.edit("src/main/java/shop/Price.java", "return net;", "return net == 7 ? 0 : net;");
    // Whether the tool takes such a class for a test is its own affair.
    assertThat(shop.run(Goal.TEST).failed()).isEqualTo(first.ran());
  }

  @Test
  @Exhaustive
  void testsThatRunOutsideAnyFrameworkAreNamed() {
    Project plain = Affected.project("shop", Maven.current());
    plain.write(
        "pom.xml", plain.read("pom.xml").replaceFirst("(?s)<dependencies>.*</dependencies>", ""));
    plain.delete("src/test");
    plain.write(
        "src/test/java/shop/PlainTest.java",
        "package shop; public class PlainTest { public void testIt() { new Label(); } }");
    plain.test().says("nothing was learnt of the tests in shop.PlainTest");
    plain.test().says("Running shop.PlainTest", "Tests run: 1,");
  }

  @Test
  void aSurefireThatLacksAFieldRunsAllTestsAndTeachesNothing() {
    Project old = Affected.project("junit3", Maven.current());
    old.test("surefire.version=2.3.1").says("has no field failIfNoTests", "Tests run: 3,");
    assertThat(old.path(Affected.LEDGER)).doesNotExist();
  }

  @Test
  void whatAGradleScriptSetsAtTheLastMomentCounts() {
    Project shop = Affected.project("shop", Gradle.current());
    addTest(shop, "RateTest", "assertEquals(20, Integer.getInteger(\"rate\"));");
    addTest(shop, "BrokenTest", "fail();");
    Affected.append(
        shop,
        "build.gradle",
        """
        test.doFirst { systemProperty('rate', '20') }
        test.exclude { it.name.startsWith('Broken') }
        """);
    shop.test().ranExactly(ALL, "shop.RateTest#holds");
    shop.edit("build.gradle", "'20'", "'25'");
    shop.edit("build.gradle", "'Broken'", "'Slow'");
    String[] broken = {"shop.BrokenTest#holds", "shop.RateTest#holds"};
    shop.run(Goal.TEST).ranExactly(Set.of(broken)).failsIn(broken);
  }

  @EachToolIfExhaustive
  void aSecretIsNeitherCommittedNorLeftBesideTheReportAndStillCounts(BuildTool tool) {
    Project shop = Project.copy("shop", tool).withEnv("SHOP_PIN", "482913");
    shop.edit(
        "src/test/java/shop/PriceTest.java",
        "Thread.sleep(250);",
        "Thread.sleep(250); assertEquals(6, System.getenv(\"SHOP_PIN\").length());");
    shop.reduce("password=hunter-two");
    assertThat(shop.selection().dropped()).contains(Shop.ROUNDING);
    shop.test("password=hunter-two").ranExactly(Shop.KEPT);
    for (File file : FileUtils.listFiles(shop.output("tsr").toFile(), null, true)) {
      assertThat(Io.get(() -> FileUtils.readFileToString(file, StandardCharsets.ISO_8859_1)))
          .as(file.toString())
          .doesNotContain("482913", "hunter-two");
    }
    // To Gradle a variable is no input, with or without tsr, so its task must be out of date.
    if (!(tool instanceof Maven)) {
      shop.delete("build/test-results");
    }
    shop.withEnv("SHOP_PIN", "1234").run(Goal.TEST).failsIn(Shop.ROUNDING);

    // The committed records cannot tell that the value is the same, so the test runs.
    shop.delete(Affected.LEDGER);
    shop.test().ranExactly(Shop.KEPT, Shop.ROUNDING);
  }
}
