package dev.tsr.maven;

import dev.tsr.bridge.Goal;
import dev.tsr.bridge.Steps;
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
        tests ->
            steps
                .begin(goal(), tests.describe())
                .finish(tests::run)
                .outcome()
                .ifPresent(outcomes::add);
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
}
