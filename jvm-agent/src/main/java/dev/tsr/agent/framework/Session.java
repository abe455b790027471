package dev.tsr.agent.framework;

import dev.tsr.agent.hook.Weaver;
import dev.tsr.agent.listen.FixtureListener;
import dev.tsr.agent.listen.Listener;
import dev.tsr.agent.listen.RunningClass;
import dev.tsr.agent.select.Selection;
import java.io.PrintStream;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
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
  private Listener listener;
  private FixtureListener fixtures;
  private boolean isSerial;
  private volatile List<RunningClass> host = Collections.emptyList();

  public Session(Selection selection, Weaver weaver) {
    this.selection = selection;
    this.weaver = weaver;
  }

  /** Reports to these from now on, and runs tests one at a time if {@code serial}. */
  public void trace(Listener tracer, FixtureListener fixtureTracer, boolean serial) {
    fixtures = fixtureTracer;
    listener = tracer;
    isSerial = serial;
  }

  /** Whether there is a {@link #listener} to report to. */
  public boolean traces() {
    return listener != null;
  }

  /** Whether tests must run one at a time, so that each probe can be traced to its test. */
  public boolean isSerial() {
    return isSerial;
  }

  public Listener listener() {
    return listener;
  }

  public FixtureListener fixtures() {
    return fixtures;
  }

  /** What JUnit 4 or TestNG runs in: nothing, or its engine of the Platform and any suites. */
  public List<RunningClass> host() {
    return host;
  }

  public void host(List<RunningClass> around) {
    host = around;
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

  /** Reports that the agent cannot do what was asked, which spoils a trace. */
  public void problem(String message) {
    boolean isNew = warn(selection.filters() ? message + "; the tests concerned all run" : message);
    if (isNew && traces()) {
      listener.problem(message);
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

  /** Ends the trace, as the JVM shuts down. */
  public void close() {
    guard(() -> listener.close(current() == null));
  }
}
