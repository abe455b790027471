package dev.tsr.agent.record;

import dev.tsr.agent.select.TestUnit;

/** A test class or suite, from the start of its set-up to the end of its tear-down. */
public final class ClassRun {
  final String name;
  final Thread thread = Thread.currentThread();
  final Work setup = new Work();
  boolean failed;
  private String firstMember;
  private boolean hasOwnTests;

  ClassRun(String name) {
    this.name = name;
  }

  boolean hasBegunTests() {
    return firstMember != null;
  }

  void saw(TestUnit test) {
    firstMember = firstMember == null ? test.className : firstMember;
    hasOwnTests |= test.isWithin(name);
  }

  /** The class that pays for the set-up. A suite has no tests, so its first member does. */
  String payer() {
    return hasOwnTests || firstMember == null ? name : firstMember;
  }
}
