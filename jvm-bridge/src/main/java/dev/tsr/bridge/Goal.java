package dev.tsr.bridge;

/** What the user asked for. */
public enum Goal {
  /** An ordinary build, in whichever {@code tsr.mode}. */
  TEST,
  REDUCE,
  VERIFY,
  /** Runs no test, and needs no compiled class. */
  SELECT,
  /** Needs only names, folders and settings. */
  REPORT,
  /** Finds out what an ordinary build would do, and runs no test. */
  PREVIEW
}
