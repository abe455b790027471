package dev.tsr.gradle;

import dev.tsr.bridge.Goal;
import dev.tsr.bridge.Step;
import java.util.List;
import org.gradle.api.tasks.testing.TestResult;

/**
 * Tells the engine, once, how an ordinary build's run ended. A task that fails gets no last action,
 * and only its missing last action shows that a test JVM crashed.
 */
final class ObservedRun {
  private final List<String> outcomes;
  private Step step;
  private long millis;

  /** {@code outcomes} is the build's list for {@link Goal#TEST}. */
  ObservedRun(Step step, List<String> outcomes) {
    this.step = step;
    this.outcomes = outcomes;
  }

  /** Returns whether a test failed, so that the task may get no further. */
  boolean testsEnded(TestResult result) {
    millis = TestRunner.millis(result);
    return result.getResultType() == TestResult.ResultType.FAILURE;
  }

  synchronized void conclude(boolean failed) {
    Step waiting = step;
    step = null;
    if (waiting != null) {
      waiting.conclude(millis, failed).outcome().ifPresent(outcomes::add);
    }
  }
}
