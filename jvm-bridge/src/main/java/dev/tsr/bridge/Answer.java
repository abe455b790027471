package dev.tsr.bridge;

/** How the order of a step ended, for the engine to judge. */
final class Answer {
  long millis;
  int exit;
  boolean failed;
  boolean timedOut;
  String notStarted;
}
