package dev.tsr.maven;

import dev.tsr.bridge.Goal;
import dev.tsr.bridge.Step;
import dev.tsr.bridge.Steps;
import dev.tsr.bridge.TestExecution;
import java.util.Collections;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;

/** A goal that makes the test runs that the engine asks for, module by module. */
abstract class GoalMojo extends TsrMojo {
  abstract Goal goal();

  @Override
  final void run(Steps steps) throws MojoExecutionException, MojoFailureException {
    Outcomes outcomes = new Outcomes(session, goal());
    Lifecycle lifecycle = lifecycle(project);
    Lifecycle.Visitor pursue =
        tests -> pursue(steps, goal(), tests).outcome().ifPresent(outcomes::add);
    if (goal() == Goal.SELECT) {
      for (SurefireExecution tests : lifecycle.testExecutions(steps)) {
        pursue.visit(tests);
      }
    } else {
      lifecycle.walk(steps, pursue);
    }
    if (outcomes.finishModule(project)) {
      steps.summarize(goal(), lifecycle.module().describe(), outcomes.take());
    }
  }

  /** Returns the last step, which names no run. */
  static Step pursue(Steps steps, Goal goal, SurefireExecution tests)
      throws MojoExecutionException {
    TestExecution execution = tests.describe();
    Step step = steps.begin(goal, execution);
    while (step.run().isPresent()) {
      long start = System.nanoTime();
      boolean completed = tests.run(step.run().get(), Collections.emptyMap());
      step = steps.advance(execution, (System.nanoTime() - start) / 1_000_000, completed);
    }
    return step;
  }
}
