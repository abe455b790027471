package dev.tsr.agent;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What is particular to one framework or one kind of run. */
class ShapesTest {
  private static final String SPECIAL = "fixture.jupiter.Special$";
  private static final String MODERN = "fixture.junit4.Modern$";
  private static final String CLASSIC = "fixture.junit4.Classic$";
  private static final List<String> LONE =
      List.of("fixture.jupiter.Lone#only", CLASSIC + "Lone#only", "fixture.testng.Lone#only");

  @Test
  void theAgentDropsATestOfAnInheritedNestedClassThatNoBuildToolCould() throws Exception {
    Jvm jvm = Jvm.of("Platform", "fixture.jupiter.Plain");
    String id = "fixture.jupiter.Plain$Shared#everywhere";

    assertThat(jvm.run(Map.of("only", List.of(id))).ran())
        .filteredOn(ran -> !ran.matches(".*#(setUp|tearDown)"))
        .containsExactly("fixture.jupiter.Jupiter$Shared#everywhere");
    assertThat(Recording.of(jvm).field(id, "unlistable"))
        .containsExactly("its nested class is inherited");
  }

  @Test
  void jupiterIsRecordedSeriallyWithItsOrdersAndFailures() throws Exception {
    Recording recording =
        Recording.of(
            Jvm.of("Platform", SPECIAL + "Parallel", SPECIAL + "Ordered", SPECIAL + "Failing"));

    assertThat(recording.hits(SPECIAL + "Parallel#first")).containsExactly("A");
    assertThat(recording.field(SPECIAL + "Parallel#first", "overlapped")).isEmpty();
    assertThat(recording.field(SPECIAL + "Parallel#first", "nanos"))
        .singleElement()
        .matches(nanos -> Long.parseLong(nanos) >= 100_000_000, "holds the test's sleep");
    assertThat(recording.field(SPECIAL + "Ordered#step", "orders"))
        .containsExactly(SPECIAL + "Ordered#org.junit.jupiter.api.MethodOrderer$MethodName");
    assertThat(recording.field(SPECIAL + "Failing#fails", "outcome")).containsExactly("failed");
    assertThat(recording.events("class"))
        .filteredOn(setup -> setup.has("failed"))
        .extracting(setup -> setup.get("name").getAsString())
        .containsExactly(SPECIAL + "Failing");
  }

  @Test
  void junit4ReportsOrdersCategoriesOddNamesAndOverlaps() throws Exception {
    Recording recording =
        Recording.of(Jvm.of("Junit4", MODERN + "Parallel", MODERN + "Ordered", CLASSIC + "Custom"));

    String assumes = MODERN + "Ordered#assumes";
    assertThat(recording.field(assumes, "outcome")).containsExactly("aborted");
    assertThat(recording.field(assumes, "orders"))
        .containsExactly(MODERN + "Ordered#org.junit.FixMethodOrder");
    assertThat(recording.field(assumes, "tags"))
        .containsOnly("java.lang.Runnable", "java.lang.Cloneable");
    assertThat(recording.field(assumes, "overlapped")).isEmpty();
    assertThat(recording.field(MODERN + "Ordered#fails", "outcome")).containsExactly("failed");
    assertThat(recording.field(MODERN + "Parallel#first", "overlapped")).containsExactly("true");
    assertThat(recording.field(MODERN + "Parallel#second", "overlapped")).containsExactly("true");
    assertThat(recording.field(CLASSIC + "Custom#a story", "oddName")).containsExactly("true");
  }

  @Test
  void junit4Before45IsFilteredOrSaysThatItIsNot() throws Exception {
    Jvm jvm = Jvm.of("Junit4", CLASSIC + "Plain", CLASSIC + "Three").with("junit-4.*", "junit-4.4");
    Map<String, Object> options = Jvm.recording();
    options.put("drop", Suites.JUNIT4.droppable);

    Jvm.Run run = jvm.run(options);

    assertThat(run.traced())
        .containsOnly(
            CLASSIC + "Plain#first",
            CLASSIC + "Plain#tearDown",
            CLASSIC + "Three#testKept",
            CLASSIC + "Three#testDropped");
    assertThat(run.errors()).startsWith("tsr: every test of " + CLASSIC + "Three may run");
    assertThat(Recording.of(options).hits(CLASSIC + "Plain#first")).containsExactly("A");
  }

  @Test
  void testNgReportsDependenciesPrioritiesAndInstances() throws Exception {
    Recording recording = Recording.of(Suites.TESTNG.jvm);

    String in = Suites.TESTNG.prefix;
    assertThat(recording.field(in + "Login#logsIn", "needs")).containsExactly(in + "Login#opens");
    assertThat(recording.field(in + "Order#buys", "needs")).containsExactly(in + "Login#logsIn");
    assertThat(recording.field(in + "Order$Ranked#late", "tests")).containsExactly("2");
    assertThat(recording.field(in + "Order$Ranked#late", "priorities")).containsExactly("2");
    assertThat(recording.field(in + "Order$Made#made", "instances")).containsExactly("2");
  }

  @Test
  void classTemplatesAreFilteredByMethodAndAnEmptiedSuiteDoesNotRun() throws Exception {
    Jvm jvm = Jvm.of("Platform", SPECIAL + "Template", SPECIAL + "All");
    Map<String, Object> options = Jvm.recording();
    options.put("drop", List.of(SPECIAL + "Template#dropped", LONE.get(0), LONE.get(1)));

    assertThat(jvm.run(options).ran())
        .containsExactly(SPECIAL + "Template#kept", SPECIAL + "Template#kept");
    assertThat(Recording.of(options).ids()).containsExactly(SPECIAL + "Template#kept");
  }

  @Test
  void theMembersOfASuiteRunWithinItsSetUp() throws Exception {
    Recording recording = Recording.of(Jvm.of("Platform", SPECIAL + "All"));

    assertThat(recording.ids()).containsOnly(LONE.get(0), LONE.get(1));
    assertThat(recording.setupHits(SPECIAL + "All")).containsExactly("Before");
    for (String id : recording.ids()) {
      assertThat(new Traced(recording.events()).within(id)).contains(SPECIAL + "All");
    }
  }

  @Test
  void runsThatATestLaunchesAreLeftAlone() throws Exception {
    Map<String, Object> options = Jvm.recording();
    options.put("drop", LONE);

    assertThat(Jvm.of("Platform", SPECIAL + "Launching").run(options).ran()).containsAll(LONE);
    assertThat(Recording.of(options).ids()).containsExactly(SPECIAL + "Launching#launches");
  }

  @Test
  void withoutClassesATraceHoldsOutcomesAndTimesOnly() throws Exception {
    Map<String, Object> options = Map.of("trace", Map.of("folder", Jvm.scratch().toString()));
    Suites.JUNIT4.jvm.run(options).ran();

    Recording recording = Recording.of(options);
    assertThat(recording.ids()).containsAll(Suites.JUNIT4.invocations);
    assertThat(recording.events("slot")).isEmpty();
    assertThat(recording.events("end")).hasSize(1);
  }

  @Test
  void everyTestRunsIfTheOptionsAreCutShort() throws Exception {
    Path options =
        Files.writeString(Jvm.scratch().resolve("cut"), "{\"drop\":[\"" + LONE.get(1) + "\"");

    Jvm.Run run = Suites.JUNIT4.jvm.run(Map.of(), Jvm.agent(options));

    assertThat(run.traced()).containsAll(Suites.JUNIT4.invocations);
    assertThat(run.errors()).startsWith("tsr: every test runs").contains(options.toString());
  }
}
