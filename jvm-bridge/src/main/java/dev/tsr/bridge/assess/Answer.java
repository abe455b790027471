package dev.tsr.bridge.assess;

/** How a test run or a command ended, for the engine to judge. */
final class Answer {
  long millis;
  int exit;
  boolean timedOut;
  String notStarted;
}
