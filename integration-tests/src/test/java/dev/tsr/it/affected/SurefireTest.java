package dev.tsr.it.affected;

import static dev.tsr.it.Shop.ALL;
import static dev.tsr.it.Shop.ROUNDING;
import static dev.tsr.it.affected.Affected.PRICE;
import static dev.tsr.it.affected.Affected.ranNothing;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tsr.it.Shop;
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

/** Surefire and Failsafe, when some of their classes or all of them are left out. */
class SurefireTest {
  private static final String STRICT = "failIfNoTests=true";

  @Test
  void failsafePassesWithNothingToRunWhateverItsLastSummarySaid() {
    failsafeForgetsItsLastSummary("3.5.6");
  }

  @Exhaustive
  @ParameterizedTest
  @ValueSource(strings = {"2.12.4", "2.22.2", "3.6.1"})
  void failsafeForgetsItsLastSummary(String version) {
    Project text =
        Pom.withPlugins(
            Affected.project("junit3", Maven.current()),
            Pom.plugin(
                "org.apache.maven.plugins:maven-failsafe-plugin",
                Pom.executing("integration-test", "verify")));
    text.edit("pom.xml", "3.8.2", "4.13.2");
    text.delete("src/test/java/sets/DecoratedTest.java");
    text.write(
        "src/test/java/sets/FlipIT.java",
        """
        package sets;

        public class FlipIT extends junit.framework.TestCase {
          public void testFlip() {
            assertEquals(0, new Bits().flip(-1));
          }
        }
        """);
    String[] flags = {"surefire.version=" + version, STRICT};
    String flip = "sets.FlipIT#testFlip";
    assertThat(text.run("verify", flags).passes().ran()).hasSize(3);

    text.edit("src/main/java/sets/Bits.java", "~a", "-a");
    text.run("verify", flags).ranExactly(Set.of(flip)).failsIn(flip);
    String summary = "target/failsafe-reports/failsafe-summary.xml";
    String failure = text.read(summary);
    text.edit("src/main/java/sets/Bits.java", "-a", "~a");
    text.run("verify", flags).passes().ranExactly(Set.of(flip));
    text.write(summary, failure);
    ranNothing(text.run("verify", flags));
  }

  @Test
  void skippedClassesGetNoForkAndTheUsersExcludesStay() {
    Project shop =
        Pom.withPlugins(
            Affected.project("shop", Maven.current()),
            Pom.surefire(
                """
                <forkCount>2</forkCount><reuseForks>false</reuseForks>
                <excludes><exclude>**/Broken*</exclude></excludes>
                """));
    shop.write(
        "src/test/java/shop/BrokenTest.java",
        "package shop; class BrokenTest { @org.junit.jupiter.api.Test void t() { assert false; } }");
    assertThat(Affected.testJvms(shop.test().ranExactly(ALL))).isEqualTo(3);
    Affected.editPrice(shop);
    assertThat(Affected.testJvms(shop.test().ranExactly(PRICE))).isOne();
  }

  @Exhaustive
  @ParameterizedTest
  @ValueSource(strings = {"2.12.4", "2.18.1", "2.22.2", "3.0.0", "3.5.6", "3.6.1"})
  void eachVersionLoadsNoSkippedClassAndStillPassesOverNestedOnes(String version) {
    Project text = Affected.project("junit4", Maven.current());
    text.delete("src/test/java/text/StoryTest.java");
    text.edit(
        "src/test/java/text/QuoteTest.java",
        "public class QuoteTest {",
        "public class QuoteTest { public static class Helper {}");
    text.write(
        "src/test/java/text/Samples.java",
        """
        package text;

        public class Samples {
          public static class FailingTest {
            @org.junit.Test
            public void fails() {
              org.junit.Assert.fail();
            }
          }
        }
        """);
    // Not every version shows what a JVM prints as it starts, so each leaves a file.
    String logs = "argLine=-Xlog:gc:file=jvms/%p";
    String[] flags = {
      "surefire.version=" + version, "reuseForks=false", "forkMode=always", STRICT, logs
    };
    text.write("jvms/none", "");
    text.test(flags).says("QuoteTest sets up");
    ranNothing(text.test(flags));

    text.edit("src/main/java/text/Text.java", "charAt(0)", "toCharArray()[0]");
    int before = text.path("jvms").toFile().list().length;
    text.test(flags).ranExactly(Set.of("text.OldTest#testFirst"));
    assertThat(text.path("jvms").toFile().list()).hasSize(before + 1);
  }

  @Test
  @Exhaustive
  void anotherReleaseRunsAndCountsOnlyTheTestsThatCannotBeSingledOut() {
    Project text = Affected.project("junit4", Maven.current());
    text.test();
    Build again = text.test("surefire.version=3.0.0");
    assertThat(again.ran()).isNotEmpty().allMatch(id -> id.startsWith("text.StoryTest"));
    again.says("tsr: running " + again.invocations().size() + " of ", "for a new search");
  }

  @Test
  @Exhaustive
  void anIgnoredFailureStillRunsUntilItIsMended() {
    Project shop = Affected.learnedShop(Maven.current());
    Shop.breakRounding(shop);
    assertThat(shop.test("maven.test.failure.ignore=true").failed()).containsExactly(ROUNDING);
    shop.run(Goal.TEST).failsIn(ROUNDING);
  }
}
