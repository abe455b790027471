package dev.tsr.agent.listen;

import dev.tsr.agent.select.TestUnit;
import java.util.List;

/** Passes each event to two listeners. */
public final class Both implements Listener {
  private final Listener first;
  private final Listener second;

  public Both(Listener first, Listener second) {
    this.first = first;
    this.second = second;
  }

  @Override
  public void found(TestUnit test, boolean left) {
    first.found(test, left);
    second.found(test, left);
  }

  @Override
  public Runnable discovering(String className) {
    return both(first.discovering(className), second.discovering(className));
  }

  @Override
  public void checkpoint(List<RunningClass> around) {
    first.checkpoint(around);
    second.checkpoint(around);
  }

  @Override
  public void classStarted(RunningClass run) {
    first.classStarted(run);
    second.classStarted(run);
  }

  @Override
  public void classFinished(RunningClass run, boolean failed) {
    first.classFinished(run, failed);
    second.classFinished(run, failed);
  }

  @Override
  public void setupFailed(List<RunningClass> around) {
    first.setupFailed(around);
    second.setupFailed(around);
  }

  @Override
  public void brokeOff(List<RunningClass> around) {
    first.brokeOff(around);
    second.brokeOff(around);
  }

  @Override
  public void testOpened(TestUnit test, List<RunningClass> around) {
    first.testOpened(test, around);
    second.testOpened(test, around);
  }

  @Override
  public void testClosed(TestUnit test, Outcome outcome) {
    first.testClosed(test, outcome);
    second.testClosed(test, outcome);
  }

  @Override
  public void testStarted(Object key, TestUnit test, List<RunningClass> around) {
    first.testStarted(key, test, around);
    second.testStarted(key, test, around);
  }

  @Override
  public boolean testFinished(Object key, Outcome outcome) {
    return first.testFinished(key, outcome) | second.testFinished(key, outcome);
  }

  @Override
  public void workedFor(TestUnit test, boolean failed, List<RunningClass> around) {
    first.workedFor(test, failed, around);
    second.workedFor(test, failed, around);
  }

  @Override
  public void outcome(TestUnit test, Outcome outcome, List<RunningClass> around) {
    first.outcome(test, outcome, around);
    second.outcome(test, outcome, around);
  }

  @Override
  public void skipped(List<TestUnit> tests, List<RunningClass> around) {
    first.skipped(tests, around);
    second.skipped(tests, around);
  }

  @Override
  public void unreached(TestUnit test, Outcome outcome, List<RunningClass> around) {
    first.unreached(test, outcome, around);
    second.unreached(test, outcome, around);
  }

  @Override
  public Runnable contextStarting(String name, String className) {
    return both(first.contextStarting(name, className), second.contextStarting(name, className));
  }

  @Override
  public Runnable beanStarting() {
    return both(first.beanStarting(), second.beanStarting());
  }

  @Override
  public void contextUsed(String name, String className) {
    first.contextUsed(name, className);
    second.contextUsed(name, className);
  }

  @Override
  public void problem(String message) {
    first.problem(message);
    second.problem(message);
  }

  @Override
  public void close(boolean inOrder) {
    first.close(inOrder);
    second.close(inOrder);
  }

  private static Runnable both(Runnable one, Runnable other) {
    return () -> {
      one.run();
      other.run();
    };
  }
}
