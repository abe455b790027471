package dev.tsr.gradle;

import dev.tsr.bridge.Steps;
import dev.tsr.bridge.TestExecution;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import org.gradle.api.tasks.TaskAction;
import org.gradle.api.tasks.UntrackedTask;

/** It follows the test tasks, which have their runs foreseen. The last one speaks for all. */
@UntrackedTask(because = PreviewTask.BECAUSE)
public abstract class PreviewTask extends TsrTask {
  static final String BECAUSE = "it goes by the ledger, which Gradle does not know";

  abstract void conclude(Steps steps, List<TestExecution> all);

  /** Adds this project's test tasks to those of the build. */
  @TaskAction
  public void run() {
    List<String> shared = BuildState.list(state, getName() + " executions");
    executions().forEach(execution -> shared.add(execution.toJson()));
    if (finishesLast()) {
      List<TestExecution> all =
          shared.stream().map(TestExecution::fromJson).collect(Collectors.toList());
      all.sort(Comparator.comparing(execution -> execution.module));
      conclude(new Steps(new GradleLog()), all);
    }
  }
}
