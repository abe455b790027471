package dev.tsr.it.safety;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tsr.it.harness.Io;
import dev.tsr.it.harness.Selection;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/**
 * Makes three checks on a checkout: a rerun runs only what always runs, no test that an edit breaks
 * is skipped, and both stay so after any series of edits and builds.
 */
final class Bench implements AutoCloseable {
  static final long SEED = Long.getLong("it.safety.seed", 1);
  private static final boolean WEIGHS_QUICK = Boolean.getBoolean("it.safety.quick");

  private static final String AFFECTED = "mode=affected";
  private static final String QUICK = "mode=quick";
  private static final String TRIM = "mode=trim";
  private static final List<String> MODES =
      List.of(AFFECTED, AFFECTED, QUICK, TRIM, TRIM, "mode=full", "mode=rest", "mode=shadow");

  final Tally tally = new Tally();
  final Random random = new Random(SEED);

  /** The tests that a rerun runs. */
  final Set<String> always;

  private final Checkout checkout;
  private final Builds builds;
  private final Oracle oracle;
  private final Runnable beforeBuild;

  /** The tests that fail on unedited code. */
  private final Set<String> broken;

  /** A selection as it is committed: without the ledger. */
  private final String committed;

  private final Set<String> dropped;

  /** The dropped tests that use what may be secret, and so have no committed record. */
  private final Set<String> uncommitted;

  /** Learns the checkout, and reduces it to next to nothing, so that trimming has most to lose. */
  Bench(Checkout checkout, Runnable beforeBuild) {
    this.checkout = checkout;
    this.beforeBuild = beforeBuild;
    builds = new Builds(checkout);
    long start = System.nanoTime();
    Outcome first = builds.test(AFFECTED);
    assertThat(first.ended()).as("the first run ended; see " + checkout.scratch).isTrue();
    assertThat(builds.said()).contains("running all tests");
    builds.patience = Duration.ofNanos(System.nanoTime() - start).multipliedBy(3).plusSeconds(20);
    broken = first.failed();
    always = running(first.ran(), AFFECTED);

    Path copy = checkout.scratch.resolve("committed");
    committed = "dir=" + copy;
    // Without main classes there is no coverage to reduce by.
    dropped = checkout.isMainALibrary ? Set.of() : reduce(first, copy);
    uncommitted = running(dropped, TRIM, committed);
    checkRerun("the first build", first.ran());
    beforeBuild.run();
    oracle = new Oracle(checkout, builds);
  }

  /** Returns the dropped tests, and copies what is committed. */
  private Set<String> reduce(Outcome first, Path copy) {
    beforeBuild.run();
    builds.reduce("strategy=budget:time=1%", "skipVerify=true");
    Io.run(
        () ->
            FileUtils.copyDirectory(
                checkout.scratch.resolve("tsr").toFile(), copy.toFile(), File::isFile));
    Selection selection =
        Selection.parse(Io.get(() -> Files.readString(copy.resolve("selection.json"))));
    assertThat(selection.dropped()).isNotEmpty();
    // A test that the two name differently would never seem skipped.
    assertThat(first.ran()).filteredOn(id -> !broken.contains(id)).isSubsetOf(selection.all());
    return selection.dropped();
  }

  Set<String> broken() {
    return broken;
  }

  /** Asks the engine what it would skip after the edit, and compares that with a run of all. */
  void check(Edit edit) {
    checkout.apply(edit);
    beforeBuild.run();
    Outcome full = oracle.run();
    Map<String, Set<String>> skipped = new LinkedHashMap<>();
    for (String[] settings : ways(edit)) {
      Set<String> ids = new TreeSet<>(full.ran());
      ids.removeAll(running(full.ran(), settings));
      if (!Collections.disjoint(ids, full.failed())) {
        // Only a run shows that an edit leaves new state behind, and the build then runs more.
        beforeBuild.run();
        ids.removeAll(
            builds
                .test(
                    Stream.concat(Stream.of(settings), Stream.of("readOnly=true"))
                        .toArray(String[]::new))
                .ran());
        beforeBuild.run();
      }
      skipped.put(settings[0] + (settings.length > 1 ? " without the ledger" : ""), ids);
    }
    Set<String> failed = newlyFailed(full);
    boolean suspect =
        skipped.values().stream().anyMatch(ids -> !Collections.disjoint(ids, full.failed()));
    if (suspect
        || edit.effect() == (failed.isEmpty() ? Edit.Effect.BREAKS : Edit.Effect.HARMLESS)) {
      failed = newlyFailed(builds.withoutTsr());
    }
    Map<String, Set<String>> misses = new LinkedHashMap<>();
    for (Map.Entry<String, Set<String>> way : skipped.entrySet()) {
      Set<String> missed = new TreeSet<>(way.getValue());
      missed.retainAll(failed);
      if (!missed.isEmpty()) {
        misses.put(way.getKey(), missed);
      }
    }
    if (!misses.isEmpty()) {
      tally.problem("MISSED " + edit + ": " + misses);
    }
    if (edit.effect() == (failed.isEmpty() ? Edit.Effect.BREAKS : Edit.Effect.HARMLESS)) {
      tally.problem("MISLABELLED " + edit + ": fails " + failed);
    }
    double share = 1 - skipped.get(AFFECTED).size() / Math.max(1.0, full.ran().size());
    tally.add(edit, !failed.isEmpty(), !misses.isEmpty(), share);
    if (WEIGHS_QUICK && !failed.isEmpty()) {
      double millis = builds.expectedMillis(AFFECTED);
      boolean caught = !Collections.disjoint(running(full.ran(), QUICK), failed);
      tally.addQuick(caught, builds.expectedMillis(QUICK), millis);
    }
    checkout.undo();
  }

  /** Expects a harmless edit to bring back exactly the tests that it names. */
  void checkPrecision(Edit edit) {
    checkout.apply(edit);
    beforeBuild.run();
    Outcome full = oracle.run();
    assertThat(newlyFailed(full)).as(edit.toString()).isEmpty();
    for (String[] settings : ways(edit)) {
      Set<String> running = running(full.ran(), settings);
      Set<String> expected = new TreeSet<>(edit.runs());
      for (Set<String> ids : List.of(running, expected)) {
        ids.removeIf(
            id -> always.contains(id) || settings[0].equals(TRIM) && !dropped.contains(id));
        ids.removeAll(settings.length > 1 ? uncommitted : Set.of());
      }
      if (!running.equals(expected)) {
        tally.problem(
            "IMPRECISE "
                + edit
                + ", "
                + settings[0]
                + ": "
                + running
                + ", not "
                + expected
                + "\n  "
                + builds.said());
      }
    }
    checkout.undo();
  }

  /**
   * Makes an edit and really builds it in some mode. A breaking edit is then undone and built
   * again, while a harmless one stays, so that the ledger holds many states.
   */
  void drift(Edit edit) {
    checkout.apply(edit);
    build(edit);
    if (edit.effect() != Edit.Effect.HARMLESS) {
      checkout.undo();
      if (random.nextBoolean()) {
        build(edit);
      }
    }
  }

  /** Undoes all edits. */
  void revert() {
    while (checkout.depth() > 0) {
      checkout.undo();
    }
  }

  <T> T any(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  <T> List<T> some(List<T> choices, int count) {
    List<T> shuffled = new ArrayList<>(choices);
    Collections.shuffle(shuffled, random);
    return shuffled.subList(0, Math.min(count, shuffled.size()));
  }

  @Override
  public void close() {
    revert();
    oracle.close();
    System.out.print(checkout.dir.getFileName() + ", seed " + SEED + "\n" + tally);
  }

  private void build(Edit edit) {
    String mode = any(MODES);
    beforeBuild.run();
    Outcome selected = builds.test(mode);
    String said = builds.said();
    if (mode.equals("mode=rest") || !selected.ended()) {
      return;
    }
    if (mode.equals(QUICK)) {
      beforeBuild.run();
      selected = builds.test(AFFECTED);
    }
    beforeBuild.run();
    Outcome full = oracle.run();
    if (!selected.failed().containsAll(full.failed())) {
      beforeBuild.run();
      Set<String> missed = newlyFailed(builds.withoutTsr());
      missed.removeAll(selected.failed());
      if (!missed.isEmpty()) {
        tally.problem(
            "MISSED in a series, at " + edit + ", " + mode + ": " + missed + "\n  " + said);
      }
    }
    if (!full.failed().containsAll(newlyFailed(selected))) {
      beforeBuild.run();
      Set<String> alone = newlyFailed(selected);
      alone.removeAll(builds.withoutTsr().failed());
      if (!alone.isEmpty()) {
        tally.problem("FALSE in a series, at " + edit + ", " + mode + ": " + alone + "\n  " + said);
      }
    }
    if (full.ended() && newlyFailed(full).isEmpty() && newlyFailed(selected).isEmpty()) {
      checkRerun(edit + ", " + mode, full.ran());
    }
  }

  private void checkRerun(String after, Set<String> all) {
    for (String mode : List.of(AFFECTED, TRIM)) {
      Set<String> again = running(all, mode);
      again.removeIf(id -> always.contains(id) || mode.equals(TRIM) && !dropped.contains(id));
      if (!again.isEmpty()) {
        tally.problem(
            "RERUN in " + mode + " after " + after + ": " + again + "\n  " + builds.said());
      }
    }
  }

  /** Committed records serve every machine, so they hold none of its flags. */
  private List<String[]> ways(Edit edit) {
    String[][] ways = {{AFFECTED}, {TRIM}, {TRIM, committed}};
    return List.of(ways).subList(0, dropped.isEmpty() ? 1 : edit.kind().equals("platform") ? 2 : 3);
  }

  private Set<String> running(Set<String> all, String... settings) {
    beforeBuild.run();
    return all.stream()
        .filter(builds.skipped(settings).negate())
        .collect(Collectors.toCollection(TreeSet::new));
  }

  private Set<String> newlyFailed(Outcome outcome) {
    Set<String> failed = new TreeSet<>(outcome.failed());
    failed.removeAll(broken);
    return failed;
  }
}
