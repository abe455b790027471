package dev.tsr.gradle;

import dev.tsr.bridge.Run;
import java.util.Collections;
import java.util.function.Consumer;
import org.gradle.api.tasks.testing.Test;
import org.gradle.api.tasks.testing.TestDescriptor;
import org.gradle.api.tasks.testing.TestListener;
import org.gradle.api.tasks.testing.TestResult;
import org.gradle.process.CommandLineArgumentProvider;

/** Runs a test task that has started with the agent, once or several times. */
final class TestRunner {
  private final Test test;
  private final ExcludedClasses excluded;
  private CommandLineArgumentProvider agent;

  TestRunner(Test test, ExcludedClasses excluded) {
    this.test = test;
    this.excluded = excluded;
  }

  static long millis(TestResult result) {
    return result.getEndTime() - result.getStartTime();
  }

  /**
   * Readies the task's next run. {@code ended} gets its result once the test JVMs have exited, even
   * if tests failed, and before Gradle writes reports.
   */
  void prepare(Run run, Consumer<TestResult> ended) {
    test.getJvmArgumentProviders().remove(agent);
    // Last in the list, so that the user's own JaCoCo agent starts first.
    agent = () -> Collections.singletonList(run.jvmArgument());
    test.getJvmArgumentProviders().add(agent);
    TestFilters.restore(test);
    excluded.set(TestFilters.hasSuites(test) ? Collections.emptyList() : run.excludedClasses());
    test.addTestListener(
        new EndListener(
            result -> {
              if (run.partial() && result.getTestCount() == 0) {
                TestFilters.allowNoTests(test);
              }
              ended.accept(result);
            }));
  }

  /** Makes the task's next run find no class, so that it starts no JVM. */
  void skipTests() {
    excluded.setAll();
    test.addTestListener(new EndListener(result -> TestFilters.allowNoTests(test)));
  }

  /** Lets a goal see every test's outcome. */
  void runToTheEnd() {
    test.setIgnoreFailures(true);
    test.setFailFast(false);
  }

  /** Runs the tests once more, and returns the milliseconds, or -1 if the run broke off. */
  long runAgain(Run run) {
    long[] millis = {-1};
    runToTheEnd();
    prepare(run, result -> millis[0] = millis(result));
    try {
      test.executeTests();
      return millis[0];
    } catch (RuntimeException e) {
      test.getLogger().warn("tsr: the test run broke off: {}", e.getMessage());
      return -1;
    }
  }

  private static final class EndListener implements TestListener {
    private Consumer<TestResult> ended;

    EndListener(Consumer<TestResult> ended) {
      this.ended = ended;
    }

    @Override
    public void afterSuite(TestDescriptor suite, TestResult result) {
      if (suite.getParent() == null && ended != null) {
        Consumer<TestResult> once = ended;
        ended = null;
        once.accept(result);
      }
    }

    @Override
    public void beforeSuite(TestDescriptor suite) {}

    @Override
    public void beforeTest(TestDescriptor test) {}

    @Override
    public void afterTest(TestDescriptor test, TestResult result) {}
  }
}
