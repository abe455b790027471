package dev.tsr.agent.trace.jdk;

/** On whose behalf the JDK does something. */
final class Asker {
  /** The build tool, an agent or the JDK, for itself. */
  static final Asker NOBODY = new Asker(null);

  static final Asker PROJECT = new Asker(null);
  static final Asker FRAMEWORK = new Asker(null);

  /** What it reads counts for all the tests that use it. */
  static final Asker CONTAINER = new Asker("container");

  /** A container that parses what it reads as properties. */
  static final Asker PARSER = new Asker("parser");

  /** Code that may cache, and whose users are not known. */
  static final Asker LIBRARY = new Asker("library");

  /** The {@code reader} of a slot. */
  final String reader;

  private Asker(String reader) {
    this.reader = reader;
  }

  static Asker library(int number) {
    return new Asker(Integer.toString(number));
  }
}
