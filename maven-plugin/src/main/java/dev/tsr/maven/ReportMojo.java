package dev.tsr.maven;

import dev.tsr.bridge.Goal;
import dev.tsr.bridge.Steps;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugins.annotations.Mojo;

/** Scores and draws the stored assessment again. It runs no test and no mutant. */
@Mojo(name = "report", threadSafe = true)
public final class ReportMojo extends ScoringMojo {
  @Override
  void run(Steps steps) throws MojoExecutionException {
    for (SurefireExecution tests : lifecycle(project).testExecutions(steps)) {
      if (steps.includes(tests.identify())) {
        steps.begin(Goal.REPORT, tests.identify());
      }
    }
  }
}
