package dev.tsr.agent.framework.junit4;

import org.junit.runner.Description;
import org.junit.runner.Runner;
import org.junit.runner.notification.RunNotifier;

/** Stands in for a class without tests to run, so that it neither sets up nor fails. */
final class EmptyRunner extends Runner {
  private final Description description;

  EmptyRunner(Class<?> testClass) {
    description = Description.createSuiteDescription(testClass);
  }

  @Override
  public Description getDescription() {
    return description;
  }

  @Override
  public int testCount() {
    return 0;
  }

  @Override
  public void run(RunNotifier notifier) {}
}
