package dev.tsr.bridge.scan;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jacoco.core.analysis.ISourceNode;
import org.jacoco.core.internal.flow.IFrame;
import org.jacoco.core.internal.flow.LabelInfo;
import org.jacoco.core.internal.flow.MethodProbesVisitor;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;

/** Follows a method's control flow back from the probes that JaCoCo places in it. */
final class MethodFlow extends MethodProbesVisitor {
  private final BiConsumer<MethodNode, Map<AbstractInsnNode, Instruction>> result;
  private final Map<Label, Instruction> labelled = new HashMap<>();
  private final List<Label> pendingLabels = new ArrayList<>();
  private final List<Runnable> jumps = new ArrayList<>();
  private final List<Runnable> proofs = new ArrayList<>();
  private int line = ISourceNode.UNKNOWN_LINE;

  /** The instruction that falls through to the next one, if any does. */
  private Instruction current;

  MethodFlow(BiConsumer<MethodNode, Map<AbstractInsnNode, Instruction>> result) {
    this.result = result;
  }

  @Override
  public void accept(MethodNode method, MethodVisitor probePlacer) {
    Map<AbstractInsnNode, Instruction> instructions = new LinkedHashMap<>();
    for (TryCatchBlockNode block : method.tryCatchBlocks) {
      block.accept(probePlacer);
    }
    for (AbstractInsnNode node : method.instructions) {
      if (node.getOpcode() >= 0) {
        instructions.put(node, advance());
      }
      node.accept(probePlacer);
    }
    jumps.forEach(Runnable::run);
    proofs.forEach(Runnable::run);
    result.accept(method, instructions);
  }

  private Instruction advance() {
    Instruction instruction = new Instruction(line);
    for (Label label : pendingLabels) {
      labelled.put(label, instruction);
    }
    pendingLabels.clear();
    if (current != null) {
      current.leadsTo(instruction, 0);
    }
    current = instruction;
    return instruction;
  }

  @Override
  public void visitLabel(Label label) {
    pendingLabels.add(label);
    if (!LabelInfo.isSuccessor(label)) {
      current = null;
    }
  }

  @Override
  public void visitLineNumber(int number, Label start) {
    line = number;
  }

  @Override
  public void visitJumpInsn(int opcode, Label label) {
    jump(1, label);
  }

  @Override
  public void visitProbe(int probe) {
    probe(0, probe);
    current = null;
  }

  @Override
  public void visitJumpInsnWithProbe(int opcode, Label label, int probe, IFrame frame) {
    probe(1, probe);
  }

  @Override
  public void visitInsnWithProbe(int opcode, int probe) {
    probe(0, probe);
  }

  @Override
  public void visitTableSwitchInsn(int min, int max, Label otherwise, Label... labels) {
    visitSwitch(otherwise, labels, false);
  }

  @Override
  public void visitLookupSwitchInsn(Label otherwise, int[] keys, Label[] labels) {
    visitSwitch(otherwise, labels, false);
  }

  @Override
  public void visitTableSwitchInsnWithProbes(
      int min, int max, Label otherwise, Label[] labels, IFrame frame) {
    visitSwitch(otherwise, labels, true);
  }

  @Override
  public void visitLookupSwitchInsnWithProbes(
      Label otherwise, int[] keys, Label[] labels, IFrame frame) {
    visitSwitch(otherwise, labels, true);
  }

  /** Filters name exits by JaCoCo's numbers, which count repeated targets only among probes. */
  private void visitSwitch(Label otherwise, Label[] labels, boolean withProbes) {
    Set<Label> seen = new HashSet<>();
    for (int position = 0; position <= labels.length; position++) {
      Label target = position == 0 ? otherwise : labels[position - 1];
      if (!seen.add(target)) {
        continue;
      }
      if (withProbes && LabelInfo.getProbeId(target) != LabelInfo.NO_PROBE) {
        probe(position, LabelInfo.getProbeId(target));
      } else {
        jump(withProbes ? position : seen.size() - 1, target);
      }
    }
  }

  private void jump(int exit, Label target) {
    Instruction source = current;
    jumps.add(() -> source.leadsTo(labelled.get(target), exit));
  }

  private void probe(int exit, int probe) {
    Instruction source = current;
    proofs.add(() -> source.prove(exit, probe));
  }
}
