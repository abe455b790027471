package dev.tsr.it.safety;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tsr.it.harness.Exhaustive;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Edits generated tests that share state, and compares each build's failures with those of a full
 * run, both ways. {@code it.safety.count} asks for more edits.
 */
class StateSafetyTest {
  private static final int EDITS = Integer.getInteger("it.safety.count", 30);
  private static final int SCENES_PER_HOME = 2;

  /** Each is in another scene, so that they share a build's JVMs and nothing else. */
  private static final int EDITS_PER_BUILD = 5;

  private static final String AFFECTED = "mode=affected";

  private final Checkout checkout = Modules.fixture("safety-state");
  private final Builds builds = new Builds(checkout);
  private final Random random = new Random(Bench.SEED);
  private final Javac javac = new Javac();
  private final List<String> problems = new ArrayList<>();
  private int breaking;
  private int ranTwice;
  private int ranAll;
  private double shares;

  @Test
  void aBuildFailsInTheSameTestsAsAFullRun() {
    List<Home> homes = Stream.of(Home.values()).filter(it -> !it.isUnique()).toList();
    int count = editAndCompare(homes, SCENES_PER_HOME, EDITS_PER_BUILD);
    assertThat(breaking).isPositive();
    assertThat(ranAll).as("a build that runs all tests checks nothing").isLessThan(count / 2);
  }

  /** Another value there rightly runs all tests. */
  @Test
  @Exhaustive
  void soItDoesWhereTestsChangeTheDefaultsOfTheJvm() {
    int count = editAndCompare(List.of(Home.ZONE, Home.LOCALE), 1, 1);
    assertThat(ranAll).isLessThan(count);
  }

  /** Returns the number of builds. */
  private int editAndCompare(List<Home> homes, int scenesPerHome, int editsPerBuild) {
    checkout
        .setup()
        .flags()
        .add(
            "-Djunit.jupiter.testmethod.order.default=org.junit.jupiter.api.MethodOrderer$MethodName");
    // The compiler remembers that a folder of its class path was missing.
    List.of("main", "test")
        .forEach(it -> checkout.write(checkout.output(it).resolve("kept"), new byte[0]));
    List<Scene> scenes = new ArrayList<>();
    for (int i = 0; i < scenesPerHome; i++) {
      for (Home home : homes) {
        scenes.add(Scene.random("scene" + scenes.size(), home, random));
      }
    }
    scenes.forEach(scene -> scene.writeTo(checkout, javac));
    Outcome first = builds.test(AFFECTED);
    assertThat(first.ran()).isNotEmpty();
    assertThat(first.failed()).as("see " + checkout.scratch).isEmpty();
    assertThat(builds.test(AFFECTED).ran()).as(builds::said).isEmpty();

    int count = EDITS / EDITS_PER_BUILD;
    for (int i = 0; i < count; i++) {
      Collections.shuffle(scenes, random);
      check(scenes.subList(0, editsPerBuild));
    }
    System.out.printf(
        "seed %d: %d edits, %d breaking, %d wrong; of %d builds %d ran again and %d ran all; %.1f%% of the tests ran%n",
        Bench.SEED,
        count * editsPerBuild,
        breaking,
        problems.size(),
        count,
        ranTwice,
        ranAll,
        100 * shares / count);
    assertThat(problems).isEmpty();
    return count;
  }

  /** The ledger keeps what it learns, so the next build also sees these edits undone. */
  private void check(List<Scene> scenes) {
    List<Scene> edited = scenes.stream().map(scene -> scene.edited(random)).toList();
    checkout.apply(
        new Edit(
            "state",
            "",
            Edit.Effect.MAY_BREAK,
            Set.of(),
            it -> edited.forEach(scene -> scene.writeTo(it, javac))));
    Outcome selected = builds.test(AFFECTED);
    Outcome full = builds.withoutTsr();
    Set<String> wrong = new TreeSet<>(full.failed());
    wrong.addAll(selected.failed());
    wrong.removeIf(id -> full.failed().contains(id) == selected.failed().contains(id));
    for (String id : wrong) {
      String problem =
          (full.failed().contains(id) ? "MISSED " : "FALSE ") + id + "\n  " + builds.said();
      for (int i = 0; i < scenes.size(); i++) {
        problem +=
            id.startsWith(scenes.get(i).name() + ".")
                ? "\n  " + scenes.get(i) + "\n  " + edited.get(i)
                : "";
      }
      problems.add(problem);
    }
    breaking += (int) full.failed().stream().map(id -> id.split("\\.")[0]).distinct().count();
    ranTwice += builds.runs > 1 ? 1 : 0;
    ranAll += selected.ran().equals(full.ran()) ? 1 : 0;
    shares += selected.ran().size() / (double) full.ran().size();
    checkout.undo();
  }
}
