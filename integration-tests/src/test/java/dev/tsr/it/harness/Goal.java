package dev.tsr.it.harness;

/** What a build is asked to do: an ordinary run of the tests, or one of tsr's goals. */
public enum Goal {
  TEST,
  REDUCE,
  SELECT,
  VERIFY,
  EXPLAIN,
  PLAN,
  REPLAY,
  ASSESS,
  REPORT
}
