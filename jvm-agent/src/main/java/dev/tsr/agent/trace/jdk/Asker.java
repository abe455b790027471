package dev.tsr.agent.trace.jdk;

/** On whose behalf the JDK does something. */
enum Asker {
  /** The build tool, an agent or the JDK, for itself. */
  NOBODY(null),
  PROJECT(null),
  FRAMEWORK(null),
  /** What it reads counts for all the tests that use it. */
  CONTAINER("spring"),
  LIBRARY("library");

  /** The {@code reader} of a slot. */
  final String reader;

  Asker(String reader) {
    this.reader = reader;
  }
}
