package dev.tsr.maven;

import dev.tsr.bridge.Goal;
import org.apache.maven.plugins.annotations.Mojo;

/** Chooses again from the recordings at hand, joining shards. It runs no test. */
@Mojo(name = "select", threadSafe = true)
public final class SelectMojo extends GoalMojo {
  @Override
  Goal goal() {
    return Goal.SELECT;
  }
}
