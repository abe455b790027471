package dev.tsr.agent.record;

import dev.tsr.agent.coverage.LoadedClasses;
import dev.tsr.agent.coverage.Probes;
import dev.tsr.agent.listen.Listener;
import dev.tsr.agent.listen.Outcome;
import dev.tsr.agent.listen.RunningClass;
import dev.tsr.agent.select.TestUnit;
import java.io.File;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Turns any framework's events into a recording. Each event ends a stretch of work, which goes to
 * the running test if there is one, and otherwise to whatever the event says it was for.
 */
public final class Recorder implements Listener {
  private final RecordingFile file;
  private final LoadedClasses loaded;
  private final Meter meter;
  private final Work outside = new Work();
  private final Deque<ClassRun> open = new ArrayDeque<>();
  private final Map<RunningClass, ClassRun> runs = new HashMap<>();
  private final Map<Object, TestUnit> running = new HashMap<>();
  private final Map<String, Tally> tallies = new LinkedHashMap<>();
  private final Map<String, Work> contexts = new HashMap<>();
  private final Set<String> contextUses = new HashSet<>();
  private final Set<String> overlappedClasses = new HashSet<>();

  public Recorder(File folder, LoadedClasses loaded, Probes probes) {
    this.file = new RecordingFile(folder);
    this.loaded = loaded;
    this.meter = new Meter(loaded, probes);
  }

  @Override
  public void found(TestUnit test, boolean left) {}

  @Override
  public Runnable discovering(String className) {
    return () -> {};
  }

  @Override
  public synchronized void checkpoint(List<RunningClass> around) {
    credit(meter.stop(), surroundings());
    if (open.isEmpty()) {
      flush();
    }
    meter.restart();
  }

  @Override
  public synchronized void classStarted(RunningClass started) {
    if (!started.isRecorded) {
      return;
    }
    credit(meter.stop(), surroundings());
    ClassRun run = new ClassRun(started.name);
    runs.put(started, run);
    boolean concurrent = !running.isEmpty() || !open.isEmpty() && open.peek().thread != run.thread;
    open.push(run);
    if (concurrent) {
      markOverlap();
    }
    meter.restart();
  }

  @Override
  public synchronized void classFinished(RunningClass finished, boolean failed) {
    ClassRun run = runs.remove(finished);
    if (run == null) {
      return;
    }
    credit(meter.stop(), run.setup);
    open.remove(run);
    flush();
    file.setup(run.name, run.members, run.setup, failed || run.failed);
    meter.restart();
  }

  @Override
  public synchronized void setupFailed(List<RunningClass> around) {
    if (!open.isEmpty()) {
      open.peek().failed = true;
    }
  }

  @Override
  public void brokeOff(List<RunningClass> around) {}

  @Override
  public synchronized void testOpened(TestUnit test, List<RunningClass> around) {
    prepare(meter.stop(), test);
    meter.restart();
  }

  @Override
  public synchronized void testClosed(TestUnit test, Outcome outcome) {
    workedFor(test, false, Collections.emptyList());
    if (outcome != Outcome.PASSED) {
      tally(test).outcomes.add(outcome);
    }
  }

  @Override
  public synchronized void testStarted(Object key, TestUnit test, List<RunningClass> around) {
    prepare(meter.stop(), test);
    running.put(key, test);
    for (TestUnit other : running.values()) {
      if (!other.id.equals(test.id)) {
        markOverlap();
      }
    }
    meter.restart();
  }

  @Override
  public synchronized boolean testFinished(Object key, Outcome outcome) {
    TestUnit test = running.get(key);
    if (test != null) {
      credit(meter.stop(), outside);
      running.remove(key);
      tally(test).outcomes.add(outcome);
      meter.restart();
    }
    return test != null;
  }

  @Override
  public synchronized void workedFor(TestUnit test, boolean failed, List<RunningClass> around) {
    credit(meter.stop(), tally(test).work);
    if (failed) {
      tally(test).outcomes.add(Outcome.FAILED);
    }
    meter.restart();
  }

  @Override
  public synchronized void outcome(TestUnit test, Outcome outcome, List<RunningClass> around) {
    tally(test).outcomes.add(outcome);
  }

  @Override
  public synchronized void skipped(List<TestUnit> tests, List<RunningClass> around) {
    for (TestUnit test : tests) {
      testOpened(test, around);
      outcome(test, Outcome.SKIPPED, around);
    }
  }

  @Override
  public void unreached(TestUnit test, Outcome outcome, List<RunningClass> around) {}

  @Override
  public synchronized Runnable contextStarting(String name, String className) {
    contextUses.add(name + ' ' + className);
    Work before = meter.stop();
    meter.restart();
    return () -> contextStarted(name, className, before);
  }

  private synchronized void contextStarted(String name, String className, Work before) {
    Work start = meter.stop();
    contexts.computeIfAbsent(name, key -> new Work()).hits.addAll(start.hits);
    writeContext(name, className, start.nanos);
    meter.hold(before);
    meter.restart();
  }

  @Override
  public synchronized void contextUsed(String name, String className) {
    if (contextUses.add(name + ' ' + className)) {
      writeContext(name, className, 0);
    }
  }

  /** Any of a context's users would have started it, so each gets the probes of its start. */
  private void writeContext(String name, String className, long nanos) {
    file.context(name, className, nanos);
    file.setup(className, Collections.emptySet(), contexts.getOrDefault(name, new Work()), false);
  }

  @Override
  public void problem(String message) {
    file.problem(message);
  }

  /** Ends the recording, which is whole only if every test run finished {@code inOrder}. */
  @Override
  public synchronized void close(boolean inOrder) {
    checkpoint(Collections.emptyList());
    file.close(outside, inOrder && running.isEmpty() ? loaded.names() : null);
  }

  private void prepare(Work gap, TestUnit test) {
    // No framework marks the end of class set-up, so the first gap counts as that.
    boolean first = !open.isEmpty() && open.peek().members.isEmpty();
    Tally tally = tally(test);
    credit(gap, first ? open.peek().setup : tally.preparation);
    for (ClassRun run : open) {
      run.members.add(test.className);
    }
  }

  private Work surroundings() {
    return open.isEmpty() ? outside : open.peek().setup;
  }

  private void credit(Work work, Work otherwise) {
    if (running.isEmpty()) {
      otherwise.add(work);
    }
    for (TestUnit test : running.values()) {
      tally(test).work.add(work);
    }
  }

  private Tally tally(TestUnit test) {
    Tally tally = tallies.computeIfAbsent(test.id, id -> new Tally(test));
    if (test.whyUnlistable() != null) {
      tally.test = test;
    }
    return tally;
  }

  /** No probe of these classes can be traced to its test any more. */
  private void markOverlap() {
    running.values().forEach(test -> overlappedClasses.add(test.className));
    open.forEach(run -> overlappedClasses.add(run.name));
  }

  private void flush() {
    if (running.isEmpty()) {
      for (Tally tally : tallies.values()) {
        file.test(tally, overlappedClasses.contains(tally.test.className));
      }
      tallies.clear();
      file.flush();
    }
  }
}
