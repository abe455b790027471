package dev.tsr.agent.listen;

import dev.tsr.agent.select.TestUnit;
import java.util.List;

/**
 * What the adapters report, from any thread. Each event ends a stretch of work, and says what that
 * was for. {@code around} lists what the event happens in, outermost first.
 */
public interface Listener {
  /** Discovery found a test, which the agent may have {@code left} out. */
  void found(TestUnit test, boolean left);

  /** Work for a class begins outside its run; the result is to be run when it ends. */
  Runnable discovering(String className);

  /** What happened since the last event was no single test's, such as discovery. */
  void checkpoint(List<RunningClass> around);

  void classStarted(RunningClass run);

  void classFinished(RunningClass run, boolean failed);

  /** The set-up or tear-down of the innermost class on this thread failed. */
  void setupFailed(List<RunningClass> around);

  /** The innermost run failed in a way that its framework reports for no test and no class. */
  void brokeOff(List<RunningClass> around);

  /** A node begins that holds invocations of {@code test}. */
  void testOpened(TestUnit test, List<RunningClass> around);

  void testClosed(TestUnit test, Outcome outcome);

  /** An invocation began; {@code key} tells it from others until it ends. */
  void testStarted(Object key, TestUnit test, List<RunningClass> around);

  /** Ends the invocation that began with {@code key}, and returns whether there was one. */
  boolean testFinished(Object key, Outcome outcome);

  /** What happened since the last event was the work of {@code test}, such as its tear-down. */
  void workedFor(TestUnit test, boolean failed, List<RunningClass> around);

  /** Notes the outcome of an invocation that never started. */
  void outcome(TestUnit test, Outcome outcome, List<RunningClass> around);

  /** What happened since the last event decided that none of {@code tests} runs. */
  void skipped(List<TestUnit> tests, List<RunningClass> around);

  /** The framework did not get to a test, because of what happened around it. */
  void unreached(TestUnit test, Outcome outcome, List<RunningClass> around);

  /** The agent cannot do what was asked. This may be called while a class loads. */
  void problem(String message);

  /** The JVM shuts down, with every test run finished {@code inOrder} or not. */
  void close(boolean inOrder);
}
