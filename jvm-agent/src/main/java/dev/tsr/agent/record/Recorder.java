package dev.tsr.agent.record;

import dev.tsr.agent.coverage.LoadedClasses;
import dev.tsr.agent.coverage.Probes;
import dev.tsr.agent.select.TestUnit;
import java.io.File;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/**
 * Turns any framework's events into a recording. Each event ends a stretch of work, which goes to
 * the running test if there is one, and otherwise to whatever the event says it was for.
 */
public final class Recorder {
  private final RecordingFile file;
  private final LoadedClasses loaded;
  private final Meter meter;
  private final Work outside = new Work();
  private final Deque<ClassRun> open = new ArrayDeque<>();
  private final Map<Object, TestUnit> running = new HashMap<>();
  private final Map<String, Tally> tallies = new LinkedHashMap<>();
  private final Map<String, Work> contexts = new HashMap<>();
  private final Set<String> overlappedClasses = new HashSet<>();

  public Recorder(File folder, LoadedClasses loaded, Probes probes) {
    this.file = new RecordingFile(folder);
    this.loaded = loaded;
    this.meter = new Meter(loaded, probes);
  }

  /** What happened since the last event was no single test's, such as discovery. */
  public synchronized void checkpoint() {
    credit(meter.stop(), surroundings());
    if (open.isEmpty()) {
      flush();
    }
    meter.restart();
  }

  public synchronized ClassRun classStarted(String name) {
    credit(meter.stop(), surroundings());
    ClassRun run = new ClassRun(name);
    boolean concurrent = !running.isEmpty() || !open.isEmpty() && open.peek().thread != run.thread;
    open.push(run);
    if (concurrent) {
      markOverlap();
    }
    meter.restart();
    return run;
  }

  public synchronized void classFinished(ClassRun run, boolean failed) {
    credit(meter.stop(), run.setup);
    open.remove(run);
    flush();
    file.setup(run.name, run.members, run.setup, failed || run.failed);
    meter.restart();
  }

  /** The set-up or tear-down of the innermost class failed. */
  public synchronized void setupFailed() {
    if (!open.isEmpty()) {
      open.peek().failed = true;
    }
  }

  /** What happened since the last event prepared {@code test}. */
  public synchronized void prepared(TestUnit test) {
    prepare(meter.stop(), test);
    meter.restart();
  }

  /** An invocation began; {@code key} tells it from others until it ends. */
  public synchronized void testStarted(Object key, TestUnit test) {
    prepare(meter.stop(), test);
    running.put(key, test);
    for (TestUnit other : running.values()) {
      if (!other.id.equals(test.id)) {
        markOverlap();
      }
    }
    meter.restart();
  }

  /** Ends the invocation that began with {@code key}, and returns whether there was one. */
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

  /** What happened since the last event was the work of {@code test}, such as its tear-down. */
  public synchronized void workedFor(TestUnit test) {
    credit(meter.stop(), tally(test).work);
    meter.restart();
  }

  /** Notes an outcome that no invocation reports. */
  public synchronized void outcome(TestUnit test, Outcome outcome) {
    tally(test).outcomes.add(outcome);
  }

  /** A shared context starts; the result is to be run when it has. */
  public synchronized Runnable contextStarting(String name, String className) {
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

  public synchronized void contextUsed(String name, String className) {
    writeContext(name, className, 0);
  }

  /** Any of a context's users would have started it, so each gets the probes of its start. */
  private void writeContext(String name, String className, long nanos) {
    file.context(name, className, nanos);
    file.setup(className, Collections.emptySet(), contexts.getOrDefault(name, new Work()), false);
  }

  /** Needs no lock, since it may be called while a class loads. */
  public void problem(String message) {
    file.problem(message);
  }

  /** Ends the recording, which is whole only if every test run finished {@code inOrder}. */
  public synchronized void close(boolean inOrder) {
    checkpoint();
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
    if (test.unaddressable != null) {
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
