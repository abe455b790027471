package dev.tsr.agent.record;

/** How an invocation ended. */
public enum Outcome {
  FAILED,
  PASSED,
  /** An assumption failed. */
  ABORTED,
  SKIPPED
}
