package dev.tsr.maven;

import dev.tsr.bridge.Steps;
import dev.tsr.bridge.TestExecution;
import java.util.ArrayList;
import java.util.List;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;

/** Says why a test is kept or dropped, and which kept tests stand in for it. */
@Mojo(name = "explain", aggregator = true, threadSafe = true)
public final class ExplainMojo extends TsrMojo {
  /** The test's id, such as p.CalcTest#adds. */
  @Parameter(property = "tsr.test")
  private String test;

  @Override
  void run(Steps steps) throws MojoExecutionException {
    List<TestExecution> all = new ArrayList<>();
    for (MavenProject module : session.getProjects()) {
      for (SurefireExecution tests : lifecycle(module).testExecutions(steps)) {
        all.add(tests.identify());
      }
    }
    steps.explain(all, test);
  }
}
