package dev.tsr.agent.trace;

import dev.tsr.agent.trace.boot.TsrProbe;

/** A point in the run, from which on the probe can tell all that was hit. */
final class Moment {
  final long nanos = System.nanoTime();
  final long loads = Effort.loadsOutsideContexts();
  final long contextNanos = Effort.CONTEXT_NANOS.get();
  private final long tick = TsrProbe.mark();

  /** Make the next moment before asking, or what other threads hit in between is in neither. */
  int[] slotsSince() {
    return TsrProbe.since(tick);
  }

  boolean isBefore(Moment other) {
    return tick != other.tick ? tick < other.tick : nanos - other.nanos < 0;
  }
}
