package dev.tsr.agent.framework;

import dev.tsr.agent.coverage.Probes;
import dev.tsr.agent.hook.Weaver;
import dev.tsr.agent.record.Recorder;
import dev.tsr.agent.select.Selection;
import java.io.PrintStream;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** What the adapters share. It tells the build's test runs from those that a test launches. */
public final class Session {
  public final Selection selection;
  public final Weaver weaver;

  // Taken early: tests and build tools replace it.
  private final PrintStream err = System.err;
  private final Set<String> said = ConcurrentHashMap.newKeySet();
  private final Deque<Activity> activities = new ArrayDeque<>();
  private Recorder recorder;
  private Probes probes;

  public Session(Selection selection, Weaver weaver) {
    this.selection = selection;
    this.weaver = weaver;
  }

  public void record(Recorder recorder, Probes probes) {
    this.recorder = recorder;
    this.probes = probes;
  }

  public boolean records() {
    return recorder != null;
  }

  /** Whether tests must run one at a time, so that each probe can be traced to its test. */
  public boolean isSerial() {
    return records() && probes.areRecorded();
  }

  public Recorder recorder() {
    return recorder;
  }

  public Probes probes() {
    return probes;
  }

  /** Begins an activity, unless a test launched it: then it returns false. */
  public synchronized boolean begin(Activity activity) {
    if (!activity.belongsIn(activities.peek())) {
      return false;
    }
    activities.push(activity);
    return true;
  }

  public synchronized void end(Activity activity) {
    activities.remove(activity);
  }

  /** The innermost activity, or null. */
  public synchronized Activity current() {
    return activities.peek();
  }

  /** Runs framework code's callback into the agent, which must not throw. */
  public void guard(Runnable callback) {
    try {
      callback.run();
    } catch (Throwable failure) {
      failed(failure);
    }
  }

  public void failed(Throwable failure) {
    StackTraceElement[] trace = failure.getStackTrace();
    problem("the agent failed: " + failure + (trace.length == 0 ? "" : " at " + trace[0]));
  }

  /** Reports that the agent cannot do what was asked, which spoils the recording. */
  public void problem(String message) {
    boolean isNew = warn(selection.filters() ? message + "; the tests concerned all run" : message);
    if (isNew && records()) {
      recorder.problem(message);
    }
  }

  /** Prints a message, and returns false if it was printed before. */
  public boolean warn(String message) {
    boolean isNew = said.add(message);
    if (isNew) {
      err.println("tsr: " + message);
    }
    return isNew;
  }

  /** Ends the recording, as the JVM shuts down. */
  public void close() {
    guard(() -> recorder.close(current() == null));
  }
}
