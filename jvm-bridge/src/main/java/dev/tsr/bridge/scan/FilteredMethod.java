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
  private final Map<AbstractInsnNode, Step> steps;
  private final Set<AbstractInsnNode> hidden = new HashSet<>();
  private final Map<AbstractInsnNode, AbstractInsnNode> originals = new HashMap<>();
  private final Map<AbstractInsnNode, Replacements> replaced = new HashMap<>();

  FilteredMethod(Map<AbstractInsnNode, Step> steps) {
    this.steps = steps;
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
      steps.get(copy).exits.forEach((exit, probes) -> steps.get(kept).exit(exit).or(probes));
    }
  }

  @Override
  public void replaceBranches(AbstractInsnNode source, Replacements replacements) {
    replaced.put(source, replacements);
  }

  /** The instructions that a report counts, in order. */
  List<Step> counted() {
    List<Step> counted = new ArrayList<>();
    steps.forEach(
        (node, step) -> {
          if (!hidden.contains(node)) {
            counted.add(replaced.containsKey(node) ? rewired(step, replaced.get(node)) : step);
          }
        });
    return counted;
  }

  private Step rewired(Step step, Replacements replacements) {
    Step result = new Step(step.line);
    for (Collection<Replacements.InstructionBranch> sources : replacements.values()) {
      BitSet probes = result.exit(result.exits.size());
      for (Replacements.InstructionBranch source : sources) {
        probes.or(
            steps.get(original(source.instruction)).exits.getOrDefault(source.branch, probes));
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
