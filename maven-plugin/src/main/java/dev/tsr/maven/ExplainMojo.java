package dev.tsr.maven;

import dev.tsr.bridge.Steps;
import dev.tsr.bridge.TestExecution;
import java.util.List;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;

/** Says which tests a build would run now and why, or why one test runs or not. It runs none. */
@Mojo(name = "explain", threadSafe = true)
public final class ExplainMojo extends PreviewMojo {
  /** The test's id, such as p.CalcTest#adds. */
  @Parameter(property = "tsr.test")
  private String test;

  @Override
  void conclude(Steps steps, List<TestExecution> all) {
    steps.explain(all, test);
  }
}
