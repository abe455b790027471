package dev.tsr.maven;

import dev.tsr.bridge.Steps;
import dev.tsr.bridge.TestExecution;
import java.util.List;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;

/** Deals the test classes out to shards of equal time. It runs no test. */
@Mojo(name = "plan", threadSafe = true)
public final class PlanMojo extends PreviewMojo {
  /** How many shards the plan is for. */
  @Parameter(property = "tsr.shards")
  private String shards;

  @Override
  void conclude(Steps steps, List<TestExecution> all) {
    steps.plan(all);
  }
}
