package dev.tsr.agent.trace;

import java.util.HashSet;
import java.util.Set;

/** What a class, a suite, a discovery or the whole JVM did apart from what ran within it. */
final class ClassScope {
  final Thread thread = Thread.currentThread();
  final SlotSet slots = new SlotSet();
  final Effort effort = new Effort();

  /** The names of the shared contexts that it has used. */
  final Set<String> contexts = new HashSet<>();

  /** The binary name of its class, or null. */
  final String name;

  final int number;
  final Moment start;

  /** Since when it has been at work itself, if nothing is open within it. */
  Moment since;

  int openWithin;
  boolean isSetUp;
  boolean failed;

  ClassScope(String name, int number, Moment start) {
    this.name = name;
    this.number = number;
    this.start = start;
    this.since = start;
  }

  /** Takes all that happened from {@code from} until {@code now}. */
  void take(Moment from, Moment now) {
    slots.addAll(from.slotsSince());
    effort.add(from, now);
    since = now;
  }
}
