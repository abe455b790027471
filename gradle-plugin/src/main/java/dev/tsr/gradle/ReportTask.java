package dev.tsr.gradle;

import dev.tsr.bridge.Goal;
import dev.tsr.bridge.Steps;
import dev.tsr.bridge.TestExecution;
import java.util.List;
import java.util.Map;
import org.gradle.api.provider.Provider;
import org.gradle.api.tasks.TaskAction;
import org.gradle.api.tasks.UntrackedTask;

/** {@code tsrReport}. */
@UntrackedTask(because = TsrTask.UNTRACKED)
public abstract class ReportTask extends TsrTask {
  /** The source folders of each test task that tsr includes. */
  Provider<Map<String, List<String>>> testSources;

  /** Scores and draws the stored assessments. */
  @TaskAction
  public void report() {
    testSources
        .get()
        .forEach(
            (task, folders) -> {
              TestExecution execution = getFacts().get().describe(task);
              execution.testSourceDirs.addAll(folders);
              new Steps(new GradleLog()).begin(Goal.REPORT, execution);
            });
  }
}
