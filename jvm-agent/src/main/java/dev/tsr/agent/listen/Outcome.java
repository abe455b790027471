package dev.tsr.agent.listen;

/** How an invocation ended. Of several, the first in this order stands for the test. */
public enum Outcome {
  FAILED,
  PASSED,
  /** An assumption failed. */
  ABORTED,
  SKIPPED
}
