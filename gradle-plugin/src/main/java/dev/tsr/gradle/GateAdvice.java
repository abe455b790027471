package dev.tsr.gradle;

import org.gradle.api.services.BuildService;
import org.gradle.api.services.BuildServiceParameters;
import org.gradle.tooling.Failure;
import org.gradle.tooling.events.FinishEvent;
import org.gradle.tooling.events.OperationCompletionListener;
import org.gradle.tooling.events.task.TaskFailureResult;

/** Names the command for a full run when JaCoCo's gate fails after a trimmed one. */
public abstract class GateAdvice
    implements BuildService<BuildServiceParameters.None>, OperationCompletionListener {
  private volatile String advice;

  /** For Gradle, which makes the instance. */
  public GateAdvice() {}

  void set(String text) {
    advice = text;
  }

  @Override
  public void onFinish(FinishEvent event) {
    if (advice != null
        && event.getResult() instanceof TaskFailureResult
        && ((TaskFailureResult) event.getResult())
            .getFailures().stream().anyMatch(GateAdvice::isGate)) {
      new GradleLog().warn(advice);
      advice = null;
    }
  }

  private static boolean isGate(Failure failure) {
    return String.valueOf(failure.getMessage()).contains("Rule violated for ")
        || failure.getCauses().stream().anyMatch(GateAdvice::isGate);
  }
}
