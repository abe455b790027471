package dev.tsr.agent.trace.state;

import java.util.ArrayList;
import java.util.List;

/** A static field or a bean, with all that it reaches. */
final class Root {
  static final String CONTEXT = "context";

  /** As the trace names it; null for what is only watched until a root is seen to hold it. */
  final String name;

  final Snapshot top;

  /** Those that can change. */
  List<Snapshot> reached = new ArrayList<>();

  /** Whether it is too large or cannot be read, so that it counts as changed by all its users. */
  boolean isUnwatched;

  /** The classes among whose holders it is. */
  final List<ProjectClass> held = new ArrayList<>();

  boolean isRetired;

  /** The looks in which it was last compared, and last walked. */
  int comparedIn;

  int walkedIn;

  Root(String name, Snapshot top) {
    this.name = name;
    this.top = top;
  }

  void retire() {
    isRetired = true;
    held.forEach(type -> type.holders.remove(this));
    held.clear();
  }
}
