package dev.tsr.agent.trace;

import dev.tsr.agent.coverage.ProbedClass;
import dev.tsr.agent.coverage.Probes;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.function.BiConsumer;

/**
 * Turns the probes of the build's own JaCoCo into slots. They are looked at whenever a scope begins
 * or ends, so each goes to the scopes that were open when it was hit.
 */
public final class JacocoSlots implements BiConsumer<ProbedClass, BitSet> {
  private static volatile Probes probes;

  private final Slots slots;
  private final Map<ProbedClass, int[]> known = new IdentityHashMap<>();

  private JacocoSlots(Slots slots) {
    this.slots = slots;
  }

  public static void follow(Probes jacoco, Trace trace) {
    jacoco.watch(new JacocoSlots(trace.slots));
    probes = jacoco;
  }

  /** For a framework's events, by which time every agent has started. */
  static void connectAndPoll() {
    if (probes != null) {
      probes.connect();
      probes.poll();
    }
  }

  static void poll() {
    if (probes != null) {
      probes.poll();
    }
  }

  @Override
  public void accept(ProbedClass type, BitSet hits) {
    int[] byProbe = known.get(type);
    if (byProbe == null) {
      byProbe = new int[type.size()];
      known.put(type, byProbe);
    }
    for (int probe = hits.nextSetBit(0); probe >= 0; probe = hits.nextSetBit(probe + 1)) {
      if (byProbe[probe] == 0) {
        String member = Long.toHexString(type.id) + ' ' + type.size() + ' ' + probe;
        byProbe[probe] = slots.of("probe", type.name.replace('.', '/'), member, null);
      }
      Slots.hit(byProbe[probe]);
    }
  }
}
