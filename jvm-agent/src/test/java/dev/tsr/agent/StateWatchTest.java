package dev.tsr.agent;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** What the agent finds that tests have left behind. */
class StateWatchTest {
  private static final String LEAVES = "fixture/traced/Leaves$";

  private static Traced trace;

  @BeforeAll
  static void run() throws Exception {
    String part = "part(Ljava/lang/String;)L" + LEAVES + "Part;";
    Map<String, Object> options =
        Traced.options(
            List.of(
                Map.of(
                    "class",
                    LEAVES + "Home",
                    "method",
                    part,
                    "stores",
                    List.of("computeIfAbsent"))));
    assertThat(Jvm.of("Junit4", "fixture.traced.Leaves").run(options).errors()).isEmpty();
    trace = Traced.of(options).whole();
  }

  private static List<String> slots(String test, String kind) {
    return trace.slots("fixture.traced.Leaves#" + test, kind).stream()
        .map(slot -> slot.replace(LEAVES, ""))
        .sorted()
        .toList();
  }

  private static List<String> changes(String test) {
    return slots(test, "changed");
  }

  @Test
  void aChangeNamesItsRootItsFieldAndItsKind() {
    assertThat(changes("assigns")).containsExactly("Home.count Home.count first");
    assertThat(changes("reflects")).containsExactly("Home.current Part.size first");
    assertThat(changes("setsAThreadLocal")).containsExactly("Home.USER Home.USER content");
    assertThat(changes("setsTheJvm"))
        .containsExactly("defaults defaults other", "property left property left other");
  }

  @Test
  void aChangeCountsForEveryRootThatReachesIt() {
    assertThat(changes("goesThroughAnAlias"))
        .containsExactly("Alias.NAMES Alias.NAMES content", "Home.NAMES Home.NAMES content");
  }

  @Test
  void aMemosValueIsWatchedFromTheMomentItIsKept() {
    assertThat(changes("memoises")).containsExactly("Home.PARTS Home.PARTS content");
    assertThat(changes("changesWhatAMemoKept"))
        .containsExactly("Home.PARTS Home.PARTS content", "Home.PARTS Part.size first");
  }

  @Test
  void whatWasPutBackIsNoChange() {
    assertThat(changes("fillsAndEmpties")).isEmpty();
    assertThat(changes("putsBackAnEqualObject")).isEmpty();
    assertThat(changes("restoresTheJvm")).isEmpty();
  }

  @Test
  void aRootThatIsTooLargeCountsAsChangedByItsUsers() {
    assertThat(changes("usesWhatIsTooLargeToCompare")).contains("Large.ALL Large.ALL element");
  }

  @Test
  void theCodeOfAShutdownHookCountsForAllTests() {
    assertThat(trace.hits("outside", "")).contains("After");
  }

  @Test
  void whatAShutdownHookReadsCountsForNoTestHoweverQuickItIs() {
    assertThat(trace.events("slot", "at.the.end")).isEmpty();
  }

  @Test
  void aWorkerCountsForTheLaterTestThatKeepsItBusy() {
    assertThat(slots("usesTheWorker", "running")).contains("Worker work");
  }
}
