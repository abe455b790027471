package dev.tsr.bridge;

/** How the build tool took a run of tests. */
public enum Ending {
  PASSED,
  /** It failed, and named failed tests as the only cause. */
  TESTS_FAILED,
  /** It failed otherwise: a JVM crashed, exited or timed out, or something threw outside a test. */
  BROKE_OFF
}
