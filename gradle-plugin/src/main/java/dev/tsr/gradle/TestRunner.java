package dev.tsr.gradle;

import dev.tsr.bridge.Run;
import java.io.File;
import java.util.Collections;
import java.util.function.Consumer;
import org.gradle.api.tasks.testing.Test;
import org.gradle.api.tasks.testing.TestDescriptor;
import org.gradle.api.tasks.testing.TestListener;
import org.gradle.api.tasks.testing.TestResult;

/** Runs a test task that has started with the agent, once or several times. */
final class TestRunner implements TestListener {
  private final Test test;
  private final ExcludedClasses excluded;
  private final AgentArgument agent;
  private final EmptyRun emptyRun;

  private Consumer<TestResult> ended = result -> {};
  private boolean partial;
  private boolean foundClasses;
  private boolean wasEmpty;

  private TestRunner(Test test, ExcludedClasses excluded, AgentArgument agent, EmptyRun emptyRun) {
    this.test = test;
    this.excluded = excluded;
    this.agent = agent;
    this.emptyRun = emptyRun;
  }

  static TestRunner of(Test test, ExcludedClasses excluded, AgentArgument agent, EmptyRun empty) {
    TestRunner runner = new TestRunner(test, excluded, agent, empty);
    test.addTestListener(runner);
    return runner;
  }

  static long millis(TestResult result) {
    return result.getEndTime() - result.getStartTime();
  }

  /**
   * Readies the task's next run. {@code end} gets its result once the test JVMs have exited, even
   * if tests failed, and before Gradle writes reports.
   */
  void prepare(Run run, Consumer<TestResult> end) {
    // A script that sets allJvmArgs in an action of its own has thrown the argument out.
    agent.addTo(test);
    agent.set(run.jvmArgument());
    emptyRun.restore(test);
    excluded.set(TestFilters.hasSuites(test) ? Collections.emptyList() : run.excludedClasses());
    partial = run.partial();
    ended = end;
  }

  /** Makes the task's next run find no class, so that it starts no JVM. */
  void skipTests() {
    excluded.setAll();
    partial = true;
  }

  /** Follows the run that Gradle makes itself. */
  void failIfEmpty() {
    if (wasEmpty) {
      emptyRun.judge(test, foundClasses);
    }
  }

  /**
   * Runs the tests once more, and returns the milliseconds, or -1 if the run broke off.
   *
   * @param only the one folder whose test classes run, or null
   */
  long runAgain(Run run, File only) {
    TestResult[] result = {null};
    prepare(run, end -> result[0] = end);
    excluded.keepOnly(only);
    // Gradle forgets a task's listeners after each run.
    test.removeTestListener(this);
    test.addTestListener(this);
    try {
      test.executeTests();
    } catch (RuntimeException e) {
      // A goal wants every outcome, and the recording tells a crash from a failed test.
      if (result[0] == null || result[0].getFailedTestCount() == 0) {
        test.getLogger().warn("tsr: the test run broke off: {}", e.getMessage());
        return -1;
      }
    }
    return result[0] == null ? -1 : millis(result[0]);
  }

  @Override
  public void afterSuite(TestDescriptor suite, TestResult result) {
    foundClasses |= suite.getClassName() != null;
    if (suite.getParent() == null) {
      wasEmpty = result.getTestCount() == 0;
      if (partial && wasEmpty) {
        emptyRun.allow(test);
      }
      ended.accept(result);
    }
  }

  @Override
  public void beforeSuite(TestDescriptor suite) {}

  @Override
  public void beforeTest(TestDescriptor started) {}

  @Override
  public void afterTest(TestDescriptor finished, TestResult result) {}
}
