package dev.tsr.bridge.scan;

import java.util.BitSet;
import java.util.Map;
import java.util.TreeMap;

/** An instruction, with the probes that prove each way out of it to have been taken. */
final class Instruction {
  final int line;

  /** By JaCoCo's number for the way out. */
  final Map<Integer, BitSet> exits = new TreeMap<>();

  private Instruction predecessor;
  private int predecessorExit;

  Instruction(int line) {
    this.line = line;
  }

  BitSet exit(int number) {
    return exits.computeIfAbsent(number, absent -> new BitSet());
  }

  /** JaCoCo puts a probe on every edge into a join, so there is one predecessor at most. */
  void leadsTo(Instruction next, int exit) {
    exit(exit);
    next.predecessor = this;
    next.predecessorExit = exit;
  }

  /** Credits {@code probe} to this exit, and to the chain of instructions that leads here. */
  void prove(int exit, int probe) {
    Instruction instruction = this;
    int way = exit;
    while (instruction != null && !instruction.exit(way).get(probe)) {
      instruction.exit(way).set(probe);
      way = instruction.predecessorExit;
      instruction = instruction.predecessor;
    }
  }
}
