package dev.tsr.agent.framework.junit3;

import dev.tsr.agent.framework.Activity;
import dev.tsr.agent.framework.Session;
import dev.tsr.agent.record.ClassRun;
import dev.tsr.agent.record.Outcome;
import dev.tsr.agent.select.TestUnit;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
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
  private final Map<Test, Outcome> running = Collections.synchronizedMap(new IdentityHashMap<>());

  SelectedSuite(Session session, String owner, Test whole) {
    this.session = session;
    this.owner = owner;
    boolean isPlain = whole.getClass() == TestSuite.class;
    List<Test> members =
        isPlain ? Collections.list(((TestSuite) whole).tests()) : Collections.emptyList();
    isFlat = !members.isEmpty() && members.stream().allMatch(TestCase.class::isInstance);
    TestSuite kept = new TestSuite(owner);
    for (Test test : isFlat ? members : Collections.singletonList(whole)) {
      if (session.selection.runs(unit(test))) {
        kept.addTest(test);
      }
    }
    selected = kept;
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
    ClassRun[] run = new ClassRun[1];
    if (session.records()) {
      result.addListener(this);
      session.guard(() -> run[0] = session.recorder().classStarted(owner));
    }
    selected.run(result);
    if (run[0] != null) {
      session.guard(() -> session.recorder().classFinished(run[0], false));
    }
    session.end(Activity.JUNIT3_RUN);
  }

  @Override
  public void startTest(Test test) {
    running.put(test, Outcome.PASSED);
    session.guard(() -> session.recorder().testStarted(test, unit(test)));
  }

  @Override
  public void addError(Test test, Throwable error) {
    if (running.replace(test, Outcome.FAILED) == null) {
      session.recorder().setupFailed();
    }
  }

  @Override
  public void addFailure(Test test, AssertionFailedError failure) {
    addError(test, failure);
  }

  @Override
  public void endTest(Test test) {
    session.guard(() -> session.recorder().testFinished(test, running.remove(test)));
  }
}
