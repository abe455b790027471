package dev.tsr.agent.trace;

import java.util.Arrays;

/** The slots of one scope. A bit set would be as large as the project for each of them. */
final class SlotSet {
  private int[] inOrder = new int[8];

  /** Open addressing, at most half full. No slot is 0. */
  private int[] table = new int[16];

  private int size;
  private int taken;

  void addAll(int[] slots) {
    for (int slot : slots) {
      add(slot);
    }
  }

  void add(int slot) {
    if (size == inOrder.length) {
      grow();
    }
    int place = place(table, slot);
    if (table[place] != slot) {
      table[place] = slot;
      inOrder[size++] = slot;
    }
  }

  /** Those of its slots that {@code other} lacks. */
  int[] without(SlotSet other) {
    int[] rest = new int[size];
    int count = 0;
    for (int i = 0; i < size; i++) {
      if (other.table[place(other.table, inOrder[i])] == 0) {
        rest[count++] = inOrder[i];
      }
    }
    return Arrays.copyOf(rest, count);
  }

  int[] toArray() {
    return Arrays.copyOf(inOrder, size);
  }

  boolean hasNew() {
    return taken < size;
  }

  /** The slots that were added since the last call. */
  int[] takeNew() {
    int[] slots = Arrays.copyOfRange(inOrder, taken, size);
    taken = size;
    return slots;
  }

  private void grow() {
    int[] larger = new int[4 * table.length];
    for (int slot : inOrder) {
      larger[place(larger, slot)] = slot;
    }
    inOrder = Arrays.copyOf(inOrder, 4 * size);
    table = larger;
  }

  private static int place(int[] table, int slot) {
    int mask = table.length - 1;
    int place = (slot * 0x9E3779B9 >>> 8) & mask;
    while (table[place] != 0 && table[place] != slot) {
      place = (place + 1) & mask;
    }
    return place;
  }
}
