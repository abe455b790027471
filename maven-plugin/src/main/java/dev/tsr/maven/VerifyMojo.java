package dev.tsr.maven;

import dev.tsr.bridge.Goal;
import org.apache.maven.plugins.annotations.Mojo;

/**
 * Runs the reduced suite, puts back the tests that it turns out to need, and marks the selection as
 * verified.
 */
@Mojo(name = "verify", threadSafe = true)
public final class VerifyMojo extends GoalMojo {
  @Override
  Goal goal() {
    return Goal.VERIFY;
  }
}
