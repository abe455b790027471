package dev.tsr.agent.record;

import dev.tsr.agent.coverage.LoadedClasses;
import dev.tsr.agent.coverage.Probes;

/** Cuts the run into stretches of work, leaving out the time between a stop and a restart. */
final class Meter {
  private final LoadedClasses loaded;
  private final Probes probes;
  private long since = System.nanoTime();
  private long loadsBefore;
  private Work held;

  Meter(LoadedClasses loaded, Probes probes) {
    this.loaded = loaded;
    this.probes = probes;
  }

  Work stop() {
    Work work = new Work(System.nanoTime() - since, loaded.count() - loadsBefore, probes.take());
    if (held != null) {
      work.add(held);
      held = null;
    }
    return work;
  }

  /** Makes {@code work} part of the next stretch. */
  void hold(Work work) {
    held = work;
  }

  void restart() {
    loadsBefore = loaded.count();
    since = System.nanoTime();
  }
}
