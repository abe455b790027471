package dev.tsr.bridge.scan;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jacoco.core.internal.analysis.filter.IFilterOutput;
import org.jacoco.core.internal.analysis.filter.Replacements;
import org.objectweb.asm.tree.AbstractInsnNode;

/** Applies JaCoCo's filters, which hide or fold the code that compilers generate. */
final class FilteredMethod implements IFilterOutput {
  private final Map<AbstractInsnNode, Instruction> instructions;
  private final Set<AbstractInsnNode> hidden = new HashSet<>();
  private final Map<AbstractInsnNode, AbstractInsnNode> originals = new HashMap<>();
  private final Map<AbstractInsnNode, Replacements> replaced = new HashMap<>();

  FilteredMethod(Map<AbstractInsnNode, Instruction> instructions) {
    this.instructions = instructions;
  }

  @Override
  public void ignore(AbstractInsnNode first, AbstractInsnNode last) {
    for (AbstractInsnNode node = first; node != last; node = node.getNext()) {
      hidden.add(node);
    }
    hidden.add(last);
  }

  @Override
  public void merge(AbstractInsnNode one, AbstractInsnNode other) {
    AbstractInsnNode kept = original(one);
    AbstractInsnNode copy = original(other);
    if (kept != copy) {
      originals.put(copy, kept);
      hidden.add(copy);
      instructions
          .get(copy)
          .exits
          .forEach((exit, probes) -> instructions.get(kept).exit(exit).or(probes));
    }
  }

  @Override
  public void replaceBranches(AbstractInsnNode source, Replacements replacements) {
    replaced.put(source, replacements);
  }

  /** The instructions that a report counts, in order. */
  List<Instruction> counted() {
    List<Instruction> counted = new ArrayList<>();
    instructions.forEach(
        (node, instruction) -> {
          if (!hidden.contains(node)) {
            counted.add(
                replaced.containsKey(node)
                    ? rewired(instruction, replaced.get(node))
                    : instruction);
          }
        });
    return counted;
  }

  private Instruction rewired(Instruction instruction, Replacements replacements) {
    Instruction result = new Instruction(instruction.line);
    for (Collection<Replacements.InstructionBranch> sources : replacements.values()) {
      BitSet probes = result.exit(result.exits.size());
      for (Replacements.InstructionBranch source : sources) {
        probes.or(
            instructions
                .get(original(source.instruction))
                .exits
                .getOrDefault(source.branch, probes));
      }
    }
    return result;
  }

  private AbstractInsnNode original(AbstractInsnNode node) {
    AbstractInsnNode original = node;
    while (originals.containsKey(original)) {
      original = originals.get(original);
    }
    return original;
  }
}
