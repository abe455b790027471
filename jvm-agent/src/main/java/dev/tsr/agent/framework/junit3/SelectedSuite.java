package dev.tsr.agent.framework.junit3;

import dev.tsr.agent.framework.Activity;
import dev.tsr.agent.framework.Session;
import dev.tsr.agent.listen.Outcome;
import dev.tsr.agent.listen.RunningClass;
import dev.tsr.agent.select.TestUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import junit.extensions.TestDecorator;
import junit.framework.AssertionFailedError;
import junit.framework.Test;
import junit.framework.TestCase;
import junit.framework.TestListener;
import junit.framework.TestResult;
import junit.framework.TestSuite;

/** Runs the selected tests of one class, and records them. */
final class SelectedSuite implements Test, TestListener {
  private final Session session;
  private final String owner;
  private final boolean isFlat;
  private final Test selected;
  private final RunningClass run;
  private final Map<Test, Outcome> running = Collections.synchronizedMap(new IdentityHashMap<>());

  SelectedSuite(Session session, String owner, Test whole) {
    this.session = session;
    this.owner = owner;
    this.run = RunningClass.of(owner, Collections.emptyList());
    boolean isPlain = whole.getClass() == TestSuite.class;
    List<Test> members =
        isPlain ? Collections.list(((TestSuite) whole).tests()) : Collections.emptyList();
    isFlat = !members.isEmpty() && members.stream().allMatch(TestCase.class::isInstance);
    TestSuite kept = new TestSuite(owner);
    for (Test test : isFlat ? members : Collections.singletonList(whole)) {
      List<TestUnit> units = new ArrayList<>();
      collect(test, units);
      boolean runs = units.stream().anyMatch(session.selection::runs);
      if (runs) {
        kept.addTest(test);
      }
      if (session.traces()) {
        units.forEach(unit -> session.listener().found(unit, !runs));
      }
    }
    selected = kept;
  }

  private void collect(Test test, List<TestUnit> units) {
    if (test instanceof TestDecorator) {
      collect(((TestDecorator) test).getTest(), units);
    } else if (test instanceof TestSuite && ((TestSuite) test).testCount() > 0) {
      Collections.list(((TestSuite) test).tests()).forEach(member -> collect(member, units));
    } else {
      units.add(unit(test));
    }
  }

  private TestUnit unit(Test test) {
    String className = test instanceof TestCase ? test.getClass().getName() : owner;
    String name = String.valueOf(test instanceof TestCase ? ((TestCase) test).getName() : test);
    if (!isFlat) {
      return TestUnit.unaddressable(
          className, name, owner, "it is in a nested or decorated JUnit 3 suite");
    }
    return Arrays.stream(test.getClass().getMethods()).anyMatch(m -> m.getName().equals(name))
        ? TestUnit.of(className, name)
        : TestUnit.unaddressable(className, name, owner, "it is no method");
  }

  @Override
  public int countTestCases() {
    return selected.countTestCases();
  }

  @Override
  public void run(TestResult result) {
    session.begin(Activity.JUNIT3_RUN);
    if (session.traces()) {
      result.addListener(this);
      session.guard(() -> session.listener().classStarted(run));
    }
    selected.run(result);
    if (session.traces()) {
      session.guard(() -> session.listener().classFinished(run, false));
    }
    session.end(Activity.JUNIT3_RUN);
  }

  @Override
  public void startTest(Test test) {
    running.put(test, Outcome.PASSED);
    session.guard(() -> session.listener().testStarted(test, unit(test), run.inside));
  }

  @Override
  public void addError(Test test, Throwable error) {
    if (running.replace(test, Outcome.FAILED) == null) {
      session.listener().setupFailed(run.inside);
    }
  }

  @Override
  public void addFailure(Test test, AssertionFailedError failure) {
    addError(test, failure);
  }

  @Override
  public void endTest(Test test) {
    session.guard(() -> session.listener().testFinished(test, running.remove(test)));
  }
}
