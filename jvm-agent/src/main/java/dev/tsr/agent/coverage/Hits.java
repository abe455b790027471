package dev.tsr.agent.coverage;

import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.Map;

/** A set of probes, by class. */
public final class Hits {
  public final Map<ProbedClass, BitSet> byClass = new LinkedHashMap<>();

  public void addAll(Hits other) {
    other.byClass.forEach(this::add);
  }

  void add(ProbedClass type, BitSet probes) {
    byClass.computeIfAbsent(type, first -> new BitSet()).or(probes);
  }
}
