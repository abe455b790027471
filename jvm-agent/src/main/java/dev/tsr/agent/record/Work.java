package dev.tsr.agent.record;

import dev.tsr.agent.coverage.Hits;

/** What happened in some stretches of time. */
final class Work {
  final Hits hits;
  long nanos;
  long loads;

  Work() {
    this(0, 0, new Hits());
  }

  Work(long nanos, long loads, Hits hits) {
    this.nanos = nanos;
    this.loads = loads;
    this.hits = hits;
  }

  void add(Work other) {
    nanos += other.nanos;
    loads += other.loads;
    hits.addAll(other.hits);
  }
}
