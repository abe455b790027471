package dev.tsr.gradle;

import dev.tsr.bridge.Ending;
import dev.tsr.bridge.Run;
import java.io.File;
import java.util.Collections;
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

  private TestResult last;
  private boolean hasRun;
  private boolean partial;
  private boolean foundClasses;
  private boolean wasEmpty;

  TestRunner(Test test, ExcludedClasses excluded, AgentArgument agent, EmptyRun emptyRun) {
    this.test = test;
    this.excluded = excluded;
    this.agent = agent;
    this.emptyRun = emptyRun;
  }

  /** Runs the tests as the engine orders, or untouched if {@code run} is null. */
  Result run(Run run) {
    if (run != null) {
      // A script that sets allJvmArgs in an action of its own has thrown the argument out.
      agent.addTo(test);
      agent.set(run.jvmArgument());
      emptyRun.restore(test);
      excluded.set(TestFilters.hasSuites(test) ? Collections.emptyList() : run.excludedClasses());
      partial = run.partial();
    }
    return execute();
  }

  /** Finds no class, and so starts no JVM, but clears the task's old results. */
  Result runNothing() {
    excluded.setAll();
    partial = true;
    return execute();
  }

  /**
   * Runs the tests whatever their outcome, and returns the milliseconds, or -1 if they broke off.
   *
   * @param only the one folder whose test classes run, or null
   */
  long runForGoal(Run run, File only) {
    excluded.keepOnly(only);
    Result result = run(run);
    if (result.ending == Ending.BROKE_OFF) {
      test.getLogger().warn("tsr: the test run broke off: {}", result.failure.getMessage());
      return -1;
    }
    return result.millis;
  }

  /** Follows an ordinary build's last run. */
  void failIfEmpty() {
    if (wasEmpty) {
      emptyRun.judge(test, foundClasses);
    }
  }

  private Result execute() {
    if (hasRun) {
      forgetFailures();
    }
    hasRun = true;
    last = null;
    // Gradle forgets a task's listeners after each run.
    test.removeTestListener(this);
    test.addTestListener(this);
    try {
      test.executeTests();
      return new Result(last, null);
    } catch (RuntimeException e) {
      return new Result(last, e);
    }
  }

  /** Gradle starts with the classes that failed last time, which is not a full run's order. */
  private void forgetFailures() {
    File[] results = test.getBinaryResultsDirectory().get().getAsFile().listFiles();
    for (File file : results == null ? new File[0] : results) {
      file.delete();
    }
  }

  /** How one run ended. */
  static final class Result {
    final long millis;
    final Ending ending;
    private final RuntimeException failure;

    Result(TestResult tests, RuntimeException failure) {
      this.failure = failure;
      millis = tests == null ? 0 : tests.getEndTime() - tests.getStartTime();
      boolean testsFailed = tests != null && tests.getFailedTestCount() > 0;
      if (failure == null) {
        ending = testsFailed ? Ending.TESTS_FAILED : Ending.PASSED;
      } else {
        boolean blamesTests = String.valueOf(failure.getMessage()).contains("failing tests");
        ending = testsFailed && blamesTests ? Ending.TESTS_FAILED : Ending.BROKE_OFF;
      }
    }

    void throwIfFailed() {
      if (failure != null) {
        throw failure;
      }
    }
  }

  @Override
  public void afterSuite(TestDescriptor suite, TestResult result) {
    foundClasses |= suite.getClassName() != null;
    if (suite.getParent() == null) {
      wasEmpty = result.getTestCount() == 0;
      if (partial && wasEmpty) {
        emptyRun.allow(test);
      }
      last = result;
    }
  }

  @Override
  public void beforeSuite(TestDescriptor suite) {}

  @Override
  public void beforeTest(TestDescriptor started) {}

  @Override
  public void afterTest(TestDescriptor finished, TestResult result) {}
}
