package dev.tsr.it.affected;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tsr.it.harness.Build;
import dev.tsr.it.harness.BuildTool;
import dev.tsr.it.harness.EachTool;
import dev.tsr.it.harness.EachToolIfExhaustive;
import dev.tsr.it.harness.Exhaustive;
import dev.tsr.it.harness.Goal;
import dev.tsr.it.harness.Maven;
import dev.tsr.it.harness.Project;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** In each framework a second run runs nothing, and a fault runs the tests that enter it. */
class FrameworksTest {
  /** Learns, expects a second run to run nothing, then edits a file of {@code src/main}. */
  private static Build afterFault(
      Project project, String file, String from, String to, String... properties) {
    assertThat(project.test(properties).ran()).isNotEmpty();
    Affected.ranNothing(project.test(properties));
    project.edit("src/main/" + file, from, to);
    return project.run(Goal.TEST, properties).fails();
  }

  private static void jupiter(BuildTool tool, String... properties) {
    Project calc = Affected.project("jupiter", tool);
    calc.delete("src/test/resources/junit-platform.properties");
    calc.edit("src/main/java/calc/Calc.java", "a * a", "a * a + 0 * half(a) * twice(a)");
    Build build = afterFault(calc, "java/calc/Calc.java", "2 * a", "3 * a", properties);
    build
        .failsIn("calc.CalcTest#doubles")
        .ranExactly(
            Set.of("calc.CalcTest#doubles", "calc.StepsTest#adds"), "calc.StepsTest#squares");
  }

  @EachTool
  @Exhaustive
  void jupiterRunsAFactoryWholeAndOrderedTestsTogether(BuildTool tool) {
    jupiter(tool);
  }

  @Exhaustive
  @ParameterizedTest
  @ValueSource(
      strings = {
        "surefire.version=2.22.2 junit.version=5.9.3",
        "surefire.version=3.6.1 junit.version=6.1.3"
      })
  void theOldestAndTheNewestPlatformDoTheSame(String properties) {
    jupiter(Maven.current(), properties.split(" "));
  }

  private static void junit4(BuildTool tool, String... properties) {
    Project text = Affected.project("junit4", tool);
    afterFault(text, "java/text/Text.java", "text + text", "text", properties)
        .failsIn("text.LetterTest#doubles")
        .ranExactly(Set.of("text.LetterTest#doubles"))
        .says("tsr: running 2 of ")
        .doesNotSay("QuoteTest sets up");
  }

  @EachToolIfExhaustive
  void junit4RunsEveryInvocationOfAnAffectedTest(BuildTool tool) {
    junit4(tool);
  }

  @EachTool
  @Exhaustive
  void theVintageEngineDoesTheSame(BuildTool tool) {
    junit4(tool, "vintage=true");
  }

  @Test
  @Exhaustive
  void junit3AloneRunsOneMethodOfACase() {
    String absorption = "sets.BitsTest#testAbsorption";
    afterFault(Affected.project("junit3", Maven.current()), "java/sets/Bits.java", "a & b", "a ^ b")
        .failsIn(absorption)
        .ranExactly(Set.of(absorption));
  }

  @Test
  @Exhaustive
  void aSuiteOfItsOwnTestsIsBuiltOnlyIfItRunsAndOneThatNamesAnotherClassAlways() {
    Project text = Affected.project("junit4", Maven.current());
    String suite =
        """
        package text;
        import junit.framework.*;
        public class %1$sTest {
          public static class Case extends TestCase { public void testNothing() {} }
          public static Test suite() throws Exception {
            System.out.println("%1$s is built");
            TestSuite all = new TestSuite();
            all.addTest(new TestSuite(Case.class));
            %2$s
            return all;
          }
        }
        """;
    String takesOther = "all.addTest(new JUnit4TestAdapter(Class.forName(\"text.LetterTest\")));";
    text.write("src/test/java/text/OwnTest.java", suite.formatted("Own", ""));
    text.write("src/test/java/text/MixedTest.java", suite.formatted("Mixed", takesOther));
    afterFault(text, "java/text/Text.java", "text + text", "text")
        .says("Mixed is built")
        .doesNotSay("Own is built");
  }

  @EachToolIfExhaustive
  void aTestNgSuiteRunsWhatAnAffectedTestDependsOn(BuildTool tool) {
    Project bank = Affected.project("testng", tool);
    bank.edit("testng.xml", "parallel=\"methods\"", "");
    String withdraws = "bank.WithdrawalTest#withdraws";
    afterFault(bank, "java/bank/Bank.java", "balance - sum", "balance")
        .failsIn(withdraws)
        .ranExactly(Set.of("bank.SessionTest#opens", "bank.SessionTest#funds"), withdraws)
        .doesNotSay("EmptyAccountTest sets up");
  }

  @EachTool
  @Exhaustive
  void aParallelTestNgSuiteMissesNoFault(BuildTool tool) {
    afterFault(Affected.project("testng", tool), "java/bank/Bank.java", "/ 100", "/ 10")
        .failsIn("bank.RatesTest#earns");
  }

  @EachToolIfExhaustive
  @Exhaustive
  void aModuleNeedsNoEditToItsDescriptor(BuildTool tool) {
    String question = "words.WordsTest#shoutsAQuestionInItsModule";
    afterFault(Affected.project("jpms", tool), "java/words/Words.java", "\"?\"", "\"\"")
        .failsIn(question)
        .ranExactly(Set.of(question));
  }

  @EachTool
  @Exhaustive
  void kotlinNamesSurviveTheLedger(BuildTool tool) {
    String inches = "units.UnitsTest#a yard, in inches";
    afterFault(Affected.project("kotlin", tool), "kotlin/units/Units.kt", "* 12", "* 10")
        .failsIn(inches)
        .ranExactly(Set.of(inches));
  }

  @EachTool
  @Exhaustive
  void spocksStepwiseFeaturesRunTogether(BuildTool tool) {
    Project shapes = Affected.project("spock", tool);
    shapes.delete("src/test/resources/SpockConfig.groovy");
    // Surefire's reports name a specification without its package.
    assertThat(afterFault(shapes, "java/shapes/Square.java", "return 4;", "return 5;").ran())
        .map(id -> id.replace("shapes.", ""))
        .containsExactlyInAnyOrder("StepsTest#first the area", "StepsTest#then the corners");
  }

  @EachTool
  @Exhaustive
  void cucumbersScenariosRunIfTheirCodeOrTheirTextChanges(BuildTool tool) {
    Project basket = Affected.project("cucumber", tool);
    Build build = afterFault(basket, "java/basket/Basket.java", "count + 1", "count + 2");
    // Reports name scenarios in each tool's own way.
    assertThat(build.invocations()).hasSize(3).doesNotContain("basket.BasketTest#eats");

    basket.edit("src/main/java/basket/Basket.java", "count + 2", "count + 1");
    basket.edit("src/test/resources/basket/basket.feature", "gives 2", "gives 3");
    assertThat(basket.run(Goal.TEST).fails().failed()).hasSize(1);
  }

  @EachTool
  @Exhaustive
  void aSpringContextCountsForEveryTestThatUsesIt(BuildTool tool) {
    Project greet = Affected.project("spring-boot", tool);
    String greets = "greet.GreeterTest#greetsInSomeLanguage";
    String only = "greet.LanguageTest#isTheOnlyOne";
    afterFault(greet, "java/greet/Greeter.java", "size()", "size() + 1")
        .failsIn(only)
        .says("running 2 of 3 tests", "which uses an application context")
        .ranExactly(Set.of(greets, only), "greet.LanguageTest#isEnglish");

    greet.edit("src/main/java/greet/Greeter.java", "size() + 1", "size()");
    greet.edit("src/main/java/greet/Application.java", "Hello", "Hallo");
    greet.run(Goal.TEST).failsIn("greet.LanguageTest#isEnglish");
  }
}
