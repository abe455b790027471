package dev.tsr.gradle;

import dev.tsr.bridge.Steps;
import dev.tsr.bridge.TestExecution;
import java.util.List;
import org.gradle.api.tasks.UntrackedTask;

/** {@code tsrPlan}. */
@UntrackedTask(because = PreviewTask.BECAUSE)
public abstract class PlanTask extends PreviewTask {
  @Override
  void conclude(Steps steps, List<TestExecution> all) {
    steps.plan(all);
  }
}
