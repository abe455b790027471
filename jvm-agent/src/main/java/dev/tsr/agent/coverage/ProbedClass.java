package dev.tsr.agent.coverage;

import java.util.Arrays;
import java.util.BitSet;

/** One class's probe array, the very one that its instrumented code writes to. */
public final class ProbedClass {
  public final String name;
  public final long id;
  private final boolean[] live;
  private final boolean[] blank;
  private final BitSet taken = new BitSet();

  ProbedClass(String name, long id, boolean[] live, boolean[] blank) {
    this.name = name;
    this.id = id;
    this.live = live;
    this.blank = blank;
  }

  public int size() {
    return live.length;
  }

  /** Clears and returns the probes that are set, or returns null if none is. */
  BitSet take() {
    // Most classes are untouched by most tests, and the JVM compares arrays many bytes at a time.
    if (Arrays.equals(live, blank)) {
      return null;
    }
    long[] words = new long[(live.length + Long.SIZE - 1) / Long.SIZE];
    for (int probe = 0; probe < live.length; probe++) {
      if (live[probe]) {
        live[probe] = false;
        words[probe / Long.SIZE] |= 1L << probe;
      }
    }
    BitSet hits = BitSet.valueOf(words);
    taken.or(hits);
    return hits;
  }

  /** Sets or clears every probe taken so far. */
  void setTaken(boolean value) {
    for (int probe = taken.nextSetBit(0); probe >= 0; probe = taken.nextSetBit(probe + 1)) {
      live[probe] = value;
    }
  }

  void forgetTaken() {
    taken.clear();
  }
}
