package dev.tsr.agent.trace;

/** What a container did before any test to build its applications. It counts for each context. */
final class ContextBuilds {
  private final SlotSet slots = new SlotSet();
  private long nanos;

  synchronized void add(ClassScope build) {
    slots.addAll(build.slots.takeNew());
    nanos += System.nanoTime() - build.start.nanos;
  }

  synchronized int[] slots() {
    return slots.toArray();
  }

  /** The time that no context has been charged with yet. */
  synchronized long takeNanos() {
    long taken = nanos;
    nanos = 0;
    return taken;
  }
}
