package dev.tsr.it.safety;

import dev.tsr.bridge.Ending;
import java.util.Set;

/**
 * What came of a test run.
 *
 * @param ran the tests that the framework reached, disabled ones too
 * @param ended false if the JVM hung or died, which fails the test that it had last started
 */
record Outcome(Set<String> ran, Set<String> failed, boolean ended) {
  static final Outcome NOTHING = new Outcome(Set.of(), Set.of(), true);

  Ending ending() {
    return !ended ? Ending.BROKE_OFF : failed.isEmpty() ? Ending.PASSED : Ending.TESTS_FAILED;
  }
}
