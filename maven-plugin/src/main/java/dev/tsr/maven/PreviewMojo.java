package dev.tsr.maven;

import dev.tsr.bridge.Goal;
import dev.tsr.bridge.Steps;
import dev.tsr.bridge.TestExecution;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;

/** A goal that compiles each module, has its test run foreseen, and then speaks for them all. */
abstract class PreviewMojo extends TsrMojo {
  abstract void conclude(Steps steps, List<TestExecution> all);

  @Override
  final void run(Steps steps) throws MojoExecutionException, MojoFailureException {
    if (steps.switchedOff(lifecycle(session.getTopLevelProject()).module().describe())) {
      return;
    }
    Outcomes executions = new Outcomes(session, Goal.PREVIEW);
    lifecycle(project)
        .walk(
            steps,
            tests -> {
              steps.begin(Goal.PREVIEW, tests.describe());
              executions.add(tests.identify().toJson());
            });
    if (executions.finishModule(project)) {
      conclude(
          steps,
          executions.take().stream().map(TestExecution::fromJson).collect(Collectors.toList()));
    }
  }
}
