package dev.tsr.bridge;

import java.io.File;

/**
 * Runs the user's test execution.
 *
 * @param <E> what the build tool throws
 */
public interface TestRuns<E extends Exception> {
  /**
   * Runs the tests with the run's JVM argument, ignoring those that fail.
   *
   * @param testClasses a folder of classes and resources to run in place of the project's own test
   *     classes, or null
   * @return the milliseconds that it took, or -1 if it broke off
   */
  long run(Run run, File testClasses) throws E;
}
