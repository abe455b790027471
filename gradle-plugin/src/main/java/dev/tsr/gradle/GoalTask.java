package dev.tsr.gradle;

import dev.tsr.bridge.Goal;
import dev.tsr.bridge.Steps;
import dev.tsr.bridge.TestExecution;
import java.util.Map;
import org.gradle.api.file.FileTree;
import org.gradle.api.plugins.JavaPlugin;
import org.gradle.api.provider.Provider;
import org.gradle.api.tasks.TaskAction;
import org.gradle.api.tasks.UntrackedTask;

/**
 * {@code tsrReduce}, {@code tsrVerify} or {@code tsrSelect}. A goal that runs tests does its work
 * inside the test tasks that this depends on, which leaves to this those that have no classes.
 */
@UntrackedTask(because = TsrTask.UNTRACKED)
public abstract class GoalTask extends TsrTask {
  private Goal goal;
  private Provider<Map<String, FileTree>> testClasses;

  void init(Goal asked, Provider<Map<String, FileTree>> classesByTask) {
    goal = asked;
    testClasses = classesByTask;
  }

  /** Finishes the goal for this project. */
  @TaskAction
  public void run() {
    Steps steps = new Steps(new GradleLog());
    for (TestExecution execution : executions()) {
      FileTree classes = testClasses.get().get(execution.name);
      if (goal == Goal.SELECT || classes != null && classes.isEmpty()) {
        BuildState.addOutcome(state, goal, steps.begin(goal, execution));
      }
    }
    if (finishesLast()) {
      TestExecution settings = getFacts().get().describe(JavaPlugin.TEST_TASK_NAME);
      steps.summarize(goal, settings, BuildState.list(state, goal.name()));
    }
  }
}
