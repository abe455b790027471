package dev.tsr.agent.framework.junit4;

import org.junit.runners.model.RunnerScheduler;

/** Runs a runner's children one after the other. */
final class SerialScheduler implements RunnerScheduler {
  /** Replaces the schedulers of build tools. A user's own may be there for more than speed. */
  static Object insteadOf(Object scheduler) {
    String name = scheduler.getClass().getName();
    return name.startsWith("org.apache.maven.surefire.") || name.startsWith("org.junit.")
        ? new SerialScheduler()
        : scheduler;
  }

  @Override
  public void schedule(Runnable child) {
    child.run();
  }

  @Override
  public void finished() {}
}
