package dev.tsr.agent.trace.boot;

import java.util.Arrays;
import java.util.function.IntConsumer;
import java.util.function.ObjIntConsumer;

/**
 * What probed code calls. This package becomes {@code java.lang} in the jar, so that every loader
 * and module sees it, and it can name JDK types only.
 *
 * <p>A slot's first hit after a {@link #mark} stamps it with the next tick of a clock, and moves it
 * to the front of a list. So a scope is just a tick, and reading it costs no more than its result.
 */
public final class TsrProbe {
  /** Fixed, because compiled code checks no bounds on a constant array. */
  public static final int CAPACITY = (1 << 21) - 64;

  /** The argument of {@link #enter} has a library's slot in so many low bits, beneath a method. */
  public static final int LIBRARY_BITS = 11;

  private static final boolean[] SEEN = new boolean[CAPACITY];
  private static final boolean[] ENTERED = new boolean[1 << (Integer.SIZE - LIBRARY_BITS)];

  // Slot 0 is never hit: it closes the list to a ring, and its stamp ends each walk.
  private static long[] stamps = new long[1 << 12];
  private static int[] older = new int[stamps.length];
  private static int[] newer = new int[stamps.length];
  private static int slots = 1;
  private static long clock;
  private static long cleared;

  private static ObjIntConsumer<Object> opens;
  private static ObjIntConsumer<Object> stores;
  private static ObjIntConsumer<Object> closes;
  private static IntConsumer arrivals;

  static {
    SEEN[0] = true;
  }

  private TsrProbe() {}

  public static void hit(int slot) {
    if (!SEEN[slot]) {
      stamp(slot);
    }
  }

  /**
   * Begins a method of a library. That is news once for the method, and in each scope for its jar.
   */
  public static void enter(int methodAndLibrary) {
    if (!(ENTERED[methodAndLibrary >>> LIBRARY_BITS]
        & SEEN[methodAndLibrary & (1 << LIBRARY_BITS) - 1])) {
      arrive(methodAndLibrary);
    }
  }

  private static void arrive(int methodAndLibrary) {
    arrivals.accept(methodAndLibrary);
  }

  /** Says who hears the news of {@link #enter}, before any library has probes. */
  public static void onArrival(IntConsumer listener) {
    arrivals = listener;
  }

  /** For each method of a library, whether it has been entered. The listener sets that. */
  public static boolean[] entered() {
    return ENTERED;
  }

  /** Says who follows the scopes of initialisers and memos, before any class has probes. */
  public static void connect(
      ObjIntConsumer<Object> open, ObjIntConsumer<Object> store, ObjIntConsumer<Object> close) {
    opens = open;
    stores = store;
    closes = close;
  }

  /** {@code owner} is the object whose memo this is, or null. */
  public static void open(Object owner, int site) {
    opens.accept(owner, site);
  }

  public static void store(Object nothing, int site) {
    stores.accept(nothing, site);
  }

  /** {@code result} is what a memo returns, the class that an initialiser is for, or null. */
  public static void close(Object result, int site) {
    closes.accept(result, site);
  }

  /** The clock, without a {@link #mark}. Another thread's latest ticks may be missing. */
  public static long now() {
    return clock;
  }

  /** Whether every open scope has the slot already. */
  public static boolean isSeen(int slot) {
    return SEEN[slot];
  }

  // It calls nothing, so a stack overflow cannot leave the list half changed.
  private static synchronized void stamp(int slot) {
    if (stamps[slot] != 0) {
      older[newer[slot]] = older[slot];
      newer[older[slot]] = newer[slot];
    }
    older[slot] = older[0];
    newer[slot] = 0;
    newer[older[0]] = slot;
    older[0] = slot;
    stamps[slot] = ++clock;
    SEEN[slot] = true;
  }

  /** Returns the first of {@code count} new slots, or 0 if there are not as many left. */
  public static synchronized int allocate(int count) {
    if (count > CAPACITY - slots) {
      return 0;
    }
    if (slots + count > stamps.length) {
      int room = Math.max(slots + count, 2 * stamps.length);
      older = Arrays.copyOf(older, room);
      newer = Arrays.copyOf(newer, room);
      stamps = Arrays.copyOf(stamps, room);
    }
    slots += count;
    return slots - count;
  }

  /** Begins a scope: every slot that is hit from now on is stamped later than the result. */
  public static synchronized long mark() {
    for (int slot = older[0]; stamps[slot] > cleared; slot = older[slot]) {
      SEEN[slot] = false;
    }
    cleared = clock;
    return clock;
  }

  /** The slots that were stamped after {@code tick}. */
  public static synchronized int[] since(long tick) {
    int count = 0;
    for (int slot = older[0]; stamps[slot] > tick; slot = older[slot]) {
      count++;
    }
    int[] hit = new int[count];
    for (int slot = older[0]; count > 0; slot = older[slot]) {
      hit[--count] = slot;
    }
    return hit;
  }
}
