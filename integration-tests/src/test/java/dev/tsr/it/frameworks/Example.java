package dev.tsr.it.frameworks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tsr.it.harness.Build;
import dev.tsr.it.harness.BuildTool;
import dev.tsr.it.harness.Project;
import java.util.List;
import java.util.stream.Stream;

/**
 * The framework projects, with the tests that must be dropped and kept. Each dropped test covers a
 * strict part of what the kept ones do, so the verdicts do not depend on timing.
 */
enum Example {
  JUPITER(
      "jupiter",
      "calc",
      List.of("CalcTest#adds", "CalcTest#sums", "CalcTest$Zero#adds", "AddZeroTest#keepsOne"),
      List.of(
          "CalcTest#addsAndSubtracts",
          "CalcTest#negates",
          "CalcTest#doubles",
          "CalcTest$Zero#halves",
          "AbsTest#keepsOne",
          "StepsTest#adds",
          "StepsTest#squares",
          "BillTest#asksTheCalculator")),
  JPMS(
      "jpms",
      "words",
      List.of("WordsTest#shouts"),
      List.of("WordsTest#shoutsAQuestionInItsModule")),
  JUNIT4(
      "junit4",
      "text",
      List.of("TextTest#trims", "QuoteTest#quotes", "LetterTest#trims", "OldTest#testTrim"),
      List.of(
          "TextTest#trimsAndQuotes",
          "LetterTest#doubles",
          "StepsTest#step1",
          "StepsTest#step2",
          "StoryTest#tells",
          "OldTest#testFirst")),
  JUNIT3(
      "junit3",
      "sets",
      List.of("BitsTest#testUnion"),
      List.of("BitsTest#testAbsorption", "DecoratedTest#testFlip")),
  TESTNG(
      "testng",
      "bank",
      List.of("EmptyAccountTest#grows", "RatesTest#deposits"),
      List.of(
          "AccountTest#grows",
          "SessionTest#opens",
          "SessionTest#funds",
          "WithdrawalTest#withdraws",
          "RatesTest#earns",
          "FeeTest#charges",
          "FeeTest#deposits")),
  KOTLIN(
      "kotlin",
      "units",
      List.of("UnitsTest#a yard, in feet! #1 + größer 尺"),
      List.of("UnitsTest#a yard, in inches")),
  SPOCK(
      "spock",
      "shapes",
      List.of("SquareTest#the area is the side squared"),
      List.of(
          "SquareTest#area and perimeter meet at four",
          "StepsTest#first the area",
          "StepsTest#then the corners")),
  CUCUMBER(
      "cucumber",
      "basket",
      List.of("BasketTest#adds"),
      List.of(
          "BasketTest#eats",
          "FeaturesTest#Basket/The first apple",
          "FeaturesTest#Basket/The second apple")),
  SPRING(
      "spring-boot",
      "greet",
      List.of("LanguageTest#isEnglish", "LanguageTest#isTheOnlyOne"),
      List.of("GreeterTest#greetsInSomeLanguage"));

  final String folder;
  final List<String> dropped;
  final List<String> kept;

  Example(String folder, String inPackage, List<String> dropped, List<String> kept) {
    this.folder = folder;
    this.dropped = dropped.stream().map(id -> inPackage + '.' + id).toList();
    this.kept = kept.stream().map(id -> inPackage + '.' + id).toList();
  }

  /** A reduced copy, whose verdicts are checked. The smallest cover drops whatever is redundant. */
  Project reduced(BuildTool tool, String... properties) {
    String[] arguments =
        Stream.concat(Stream.of("tsr.strategy=optimal:cost=count"), Stream.of(properties))
            .toArray(String[]::new);
    Project project = Project.reduced(folder, tool, arguments);
    assertThat(project.selection().dropped()).containsAll(dropped);
    assertThat(project.selection().kept()).containsAll(kept);
    return project;
  }

  /** Reduces, and expects the next build to run exactly the kept tests. */
  Build trimmed(BuildTool tool, String... properties) {
    Project project = reduced(tool, properties);
    return project.test(properties).says("tsr: running").ranExactly(project.selection().kept());
  }
}
