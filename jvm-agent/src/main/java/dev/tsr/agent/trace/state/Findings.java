package dev.tsr.agent.trace.state;

import dev.tsr.agent.trace.Event;
import dev.tsr.agent.trace.Slots;
import dev.tsr.agent.trace.Trace;
import java.util.HashSet;
import java.util.Set;

/** Puts what is found out about shared state into the trace. */
final class Findings {
  static final String CONTENT = "content";
  static final String ELEMENT = "element";

  /** The root whose changes go unreported, as do those that a context makes while it starts. */
  String mutedRoot;

  /** Whether memos have kept values that were not watched, and so may since have changed. */
  boolean hasMissedValues;

  final Earlier earlier = new Earlier();

  private final Trace trace;
  private final Set<String> opaque = new HashSet<>();

  Findings(Trace trace) {
    this.trace = trace;
  }

  void changed(Root root, String field, String how) {
    if (root.name != null && !root.name.equals(mutedRoot)) {
      earlier.changed(root);
      boolean seemsMemoised = how.equals(CONTENT) || how.equals(Snapshot.FIRST_VALUE);
      changed(root.name, field, seemsMemoised && hasMissedValues ? ELEMENT : how);
    }
  }

  void changed(String root, String field, String how) {
    Slots.hit(trace.slots.of("changed", root, field, how));
  }

  /** One of the JVM's defaults has a new value, which is null if it is unknown. */
  void leaves(String name, String value) {
    Slots.hit(trace.slots.of("leaves", name, value, null));
  }

  void tooLarge(Root root, boolean hasChanged) {
    hasMissedValues |= root.name == null;
    if (hasChanged) {
      changed(root, root.name, ELEMENT);
    }
  }

  void reached(Root root, Shape shape) {
    if (root.name == null || shape.reportedFor == root) {
      return;
    }
    shape.reportedFor = root;
    if (shape.isOpaque && opaque.add(root.name)) {
      trace.add(new Event("opaque").with("root", root.name));
    }
    for (int i = 0; i < shape.classes.size(); i++) {
      ProjectClass held = shape.classes.get(i);
      if (shape.hasState() && !root.isRetired && held.holders.add(root)) {
        root.held.add(held);
      }
      if (held.holderNames.add(root.name)) {
        trace.add(new Event("held").with("name", held.name).with("root", root.name));
      }
    }
  }
}
