package dev.tsr.agent.trace;

import java.util.concurrent.atomic.AtomicLong;

/** What some stretches of the run cost. */
final class Effort {
  /** The classes of any origin that this JVM has loaded so far. */
  static final AtomicLong LOADS = new AtomicLong();

  /** The time that this JVM has spent so far on starting shared contexts. */
  static final AtomicLong CONTEXT_NANOS = new AtomicLong();

  /** The loads of those starts, which are no cost of the test that set one off. */
  static final AtomicLong CONTEXT_LOADS = new AtomicLong();

  private long nanos;
  private long loads;
  private long contextNanos;

  static long loadsOutsideContexts() {
    return LOADS.get() - CONTEXT_LOADS.get();
  }

  void add(Moment from, Moment to) {
    nanos += to.nanos - from.nanos;
    loads += Math.max(0, to.loads - from.loads);
    contextNanos += to.contextNanos - from.contextNanos;
  }

  void add(Effort other) {
    nanos += other.nanos;
    loads += other.loads;
    contextNanos += other.contextNanos;
  }

  Event addTo(Event event) {
    event.with("nanos", nanos).with("loads", loads);
    return contextNanos == 0 ? event : event.with("contextNanos", contextNanos);
  }
}
