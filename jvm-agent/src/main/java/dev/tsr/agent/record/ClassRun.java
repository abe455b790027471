package dev.tsr.agent.record;

import java.util.LinkedHashSet;
import java.util.Set;

/** A test class or suite, from the start of its set-up to the end of its tear-down. */
final class ClassRun {
  final String name;
  final Thread thread = Thread.currentThread();
  final Work setup = new Work();
  boolean failed;

  /** The classes of the tests that have begun in it, in that order. */
  final Set<String> members = new LinkedHashSet<>();

  ClassRun(String name) {
    this.name = name;
  }
}
