package dev.tsr.agent;

import static dev.tsr.agent.Traced.text;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Whose work the trace takes each stretch for, and how it ended. */
class TraceScopesTest {
  private static final String FIVE = "fixture.traced.Five$";
  private static final String FOUR = "fixture.traced.Four$";
  private static final String NG = "fixture.traced.Ng$";
  private static final String SPECIAL = "fixture.jupiter.Special$";
  private static final String CLASSIC = "fixture.junit4.Classic$";

  @ParameterizedTest
  @MethodSource("dev.tsr.agent.FrameworksTest#releases")
  void methodsGoToTheTestOrClassThatEnteredThem(Suites suite, Jvm jvm) throws Exception {
    Map<String, Object> options = Traced.options();
    assertThat(jvm.run(Map.of(), Jvm.agent(options), "-Dparallel=false").ran())
        .containsAll(suite.invocations);

    Traced trace = Traced.of(options).whole();
    String plain = suite.prefix + "Plain";
    assertThat(trace.hits("test", plain + "#first")).contains("A").doesNotContain("B", "Before");
    assertThat(trace.hits("test", plain + "#second")).containsExactly("B");
    assertThat(trace.hits("class", plain)).containsExactly("After", "Before");
    // The TestNG engine calls data providers as it discovers.
    boolean runsDry = jvm.releases().contains("testng-engine-1.0.6");
    assertThat(trace.hits("outside", "")).isEqualTo(runsDry ? Set.of("Data") : Set.of());
    assertThat(trace.where("test", "outcome", "passed")).containsAll(suite.droppable);
    assertThat(trace.where("found", "left", false)).containsAll(suite.undroppable);
    assertThat(trace.events("found")).hasSameSizeAs(trace.events("test"));
    assertThat(trace.test(plain + "#first").has("sharesInstance"))
        .isEqualTo(suite == Suites.TESTNG);
    for (String id : suite.droppable) {
      assertThat(trace.test(id).get("invocations").getAsLong())
          .isEqualTo(suite.invocations.stream().filter(id::equals).count());
    }
    if (suite == Suites.TESTNG) {
      assertThat(trace.methods("discovery", plain)).contains("fixture/testng/Plain.<init>()V");
      assertThat(text(trace.test(suite.prefix + "Order#buys"), "owner")).endsWith(".Login");
    } else {
      assertThat(trace.within(plain + "#first")).containsExactly(plain);
      assertThat(trace.where("test", "outcome", "skipped")).containsExactly(plain + "#disabled");
    }
    if (suite == Suites.JUNIT4) {
      assertThat(trace.within(CLASSIC + "Lone#only"))
          .containsExactly(CLASSIC + "All", CLASSIC + "Lone");
      assertThat(trace.methods("discovery", CLASSIC + "Each")).anyMatch(m -> m.contains("numbers"));
      assertThat(trace.methods("discovery", CLASSIC + "Three")).anyMatch(m -> m.contains("<init>"));
    } else {
      assertThat(trace.hits("test", plain + "#each")).containsExactly("Data");
    }
  }

  @ParameterizedTest
  @EnumSource
  void droppedClassesAreFoundButDoNotRun(Suites suite) throws Exception {
    String top = (suite.prefix + "Plain").split("\\$")[0];
    String linked = "fixture.testng.Login";
    Map<String, Object> options = Traced.options();
    options.put("dropClasses", List.of(top, linked));

    List<String> ran = suite.jvm.run(options).ran();

    Traced trace = Traced.of(options).whole();
    assertThat(ran).noneMatch(id -> id.startsWith(top));
    assertThat(trace.where("found", "left", true))
        .contains(suite.prefix + "Plain#first")
        .allMatch(id -> id.startsWith(top));
    assertThat(trace.where("found", "left", false)).noneMatch(id -> id.startsWith(top));
    if (suite == Suites.TESTNG) {
      assertThat(ran).contains(linked + "#logsIn");
    } else if (suite == Suites.JUPITER) {
      assertThat(trace.where("found", "unaddressable", true)).isEmpty();
    } else {
      assertThat(trace.where("found", "unaddressable", true)).containsAll(suite.undroppable);
    }
  }

  @Test
  void jupiterReportsSuitesConditionsSharedInstancesAndFailures() throws Exception {
    Traced trace =
        Traced.of(
            Jvm.of(
                "Platform",
                SPECIAL + "All",
                SPECIAL + "Failing",
                SPECIAL + "Launching",
                FIVE + "Off",
                FIVE + "Assuming",
                FIVE + "Shared",
                FIVE + "BrokenRoot"));

    assertThat(trace.within(CLASSIC + "Lone#only"))
        .containsExactly(SPECIAL + "All", CLASSIC + "Lone");
    assertThat(trace.hits("class", SPECIAL + "All")).containsExactly("Before");
    assertThat(trace.methods("test", SPECIAL + "Launching#launches"))
        .contains("fixture/testng/Lone.only()V");
    assertThat(trace.hits("test", FIVE + "Off#first")).containsExactly("Data");
    assertThat(trace.hits("test", FIVE + "Off#second")).containsExactly("Data");
    assertThat(trace.where("test", "outcome", "aborted")).containsExactly(FIVE + "Assuming#never");
    assertThat(trace.where("test", "sharesInstance", true))
        .containsOnly(FIVE + "Shared#outer", FIVE + "Shared$Inner#inner");
    assertThat(trace.where("test", "outcome", "failed")).containsExactly(SPECIAL + "Failing#fails");
    assertThat(trace.where("class", "failed", true)).containsExactly(SPECIAL + "Failing");
    assertThat(trace.where("outside", "failed", true)).hasSize(1);
  }

  @ParameterizedTest
  @MethodSource
  void aConfiguredLifecycleSharesInstances(Jvm jvm) throws Exception {
    Traced trace = Traced.of(jvm, "-Djunit.jupiter.testinstance.lifecycle.default=per_class");

    assertThat(trace.where("test", "sharesInstance", true)).contains("fixture.jupiter.Lone#only");
  }

  static Stream<Jvm> aConfiguredLifecycleSharesInstances() {
    Jvm jvm = Jvm.of("Platform", "fixture.jupiter.Lone");
    String platform = "junit-(platform|jupiter|vintage).*";
    return Stream.of(jvm, jvm.with(platform, "junit-platform-console-standalone-6.1.3"));
  }

  @Test
  void parallelJupiterClassesStayParallelAndApart() throws Exception {
    assertParallel(
        FIVE,
        Traced.of(
            Jvm.of("Platform", FIVE + "Left", FIVE + "Right"),
            "-Djunit.jupiter.execution.parallel.mode.default=concurrent",
            "-Djunit.jupiter.execution.parallel.config.strategy=fixed",
            "-Djunit.jupiter.execution.parallel.config.fixed.parallelism=4"));
  }

  @Test
  void parallelVintageClassesStayParallelAndApart() throws Exception {
    assertParallel(
        FOUR,
        Traced.of(
            Jvm.of("Platform", FOUR + "Left", FOUR + "Right"),
            "-Djunit.vintage.execution.parallel.enabled=true",
            "-Djunit.vintage.execution.parallel.classes=true",
            "-Djunit.vintage.execution.parallel.pool-size=4"));
  }

  @Test
  void parallelJunit4MethodsKnowTheirClass() throws Exception {
    assertParallel(FOUR, Traced.of(Jvm.of("ParallelJunit4", FOUR + "Left", FOUR + "Right")));
  }

  /** The two tests wait for each other, and fail if they run one after the other. */
  private static void assertParallel(String in, Traced trace) {
    assertThat(trace.where("test", "outcome", "passed")).hasSize(2);
    assertThat(trace.within(in + "Left#meets")).containsExactly(in + "Left");
    assertThat(trace.within(in + "Right#meets")).containsExactly(in + "Right");
    assertThat(trace.hits("test", in + "Left#meets")).contains("A");
    assertThat(trace.hits("test", in + "Right#meets")).contains("A");
    assertThat(trace.hits("class", in + "Left")).contains("Before", "After");
    assertThat(trace.hits("outside", "")).doesNotContain("A");
  }

  @Test
  void junit4ReportsEveryFailureOfAClassOrSuite() throws Exception {
    Traced trace =
        Traced.of(
            Jvm.of(
                "Platform",
                FOUR + "BrokenSuite",
                FOUR + "BrokenSetUp",
                FOUR + "Thrown",
                FOUR + "Each"));

    assertThat(trace.where("class", "failed", true))
        .containsOnly(FOUR + "BrokenSuite", FOUR + "BrokenSetUp", FOUR + "Thrown");
    assertThat(trace.where("test", "outcome", "failed"))
        .containsExactly(FOUR + "BrokenSetUp#never");
    assertThat(trace.within(FOUR + "BrokenSetUp#never")).containsExactly(FOUR + "BrokenSetUp");
    assertThat(trace.hits("class", FOUR + "Each")).containsExactly("B");
    assertThat(trace.where("outside", "failed", true)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"testng-6.14.3", "testng-7.12.0"})
  void testNgReportsEveryFailureOfAConfigurationOrAttempt(String release) throws Exception {
    Jvm jvm =
        Jvm.of(
            "TestNg",
            NG + "BeforeEach",
            NG + "AfterEach",
            NG + "AfterAll",
            NG + "Retried",
            NG + "Grouped",
            NG + "Parallel");
    Traced trace = Traced.of(jvm.with("testng.*", release));

    assertThat(trace.where("class", "failed", true))
        .containsOnly(NG + "BeforeEach", NG + "AfterEach", NG + "AfterAll");
    assertThat(trace.where("test", "outcome", "failed"))
        .containsOnly(
            NG + "BeforeEach#first",
            NG + "BeforeEach#second",
            NG + "AfterEach#passes",
            NG + "Retried#flaky");
    assertThat(trace.where("test", "invocations", 1))
        .contains(NG + "BeforeEach#first", NG + "BeforeEach#second");
    assertThat(trace.hits("outside", "")).containsExactly("Before");
    assertThat(trace.hits("test", NG + "Parallel#meets")).contains("A");
    assertThat(trace.where("outside", "failed", true)).isEmpty();

    Traced suite = Traced.of(Jvm.of("TestNg", NG + "AfterEverything").with("testng.*", release));
    assertThat(suite.where("outside", "failed", true)).hasSize(1);
    assertThat(suite.hits("outside", "")).containsExactly("Data");
  }

  @Test
  void aJvmThatExitsInATestKeepsItsFinishedClassesAndHasNoEnd() throws Exception {
    Map<String, Object> options = Traced.options();
    Jvm.of("Platform", "fixture.jupiter.Lone", SPECIAL + "Exiting").run(options);

    Traced trace = Traced.of(options);
    assertThat(trace.within("fixture.jupiter.Lone#only")).containsExactly("fixture.jupiter.Lone");
    assertThat(trace.events("test")).hasSize(1);
    assertThat(trace.events("end")).isEmpty();
  }
}
