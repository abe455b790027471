package dev.tsr.maven;

import dev.tsr.bridge.Goal;
import org.apache.maven.plugins.annotations.Mojo;

/**
 * Runs all tests once, chooses a cheaper suite, verifies it, and writes the selection that trims
 * later builds.
 */
@Mojo(name = "reduce", threadSafe = true)
public final class ReduceMojo extends GoalMojo {
  @Override
  Goal goal() {
    return Goal.REDUCE;
  }
}
