package dev.tsr.bridge.scan;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.objectweb.asm.AnnotationVisitor;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.TypePath;

/**
 * Adds one method to its class's hash. A jump counts by the number of the instruction it goes to:
 * byte offsets move with the constant pool, and labels come and go with the line numbers.
 */
final class MethodFingerprint extends MethodVisitor {
  private final Hash hash;
  private final long place;
  private final Annotations annotations;
  private final References references;
  private final List<Label> targets = new ArrayList<>();
  private int instructions;

  MethodFingerprint(Hash hash, long place, Annotations annotations, References references) {
    super(Opcodes.ASM9);
    this.hash = hash;
    this.place = place;
    this.annotations = annotations;
    this.references = references;
  }

  @Override
  public void visitParameter(String name, int access) {
    // Since JDK 21, javac lists some nameless parameters even without -parameters.
    if (name != null) {
      hash.add(name).add(access);
    }
  }

  @Override
  public AnnotationVisitor visitAnnotationDefault() {
    return annotations.visitDefault(place);
  }

  @Override
  public AnnotationVisitor visitAnnotation(String descriptor, boolean visible) {
    return annotations.visit(place, 0, descriptor, visible);
  }

  @Override
  public AnnotationVisitor visitParameterAnnotation(int index, String descriptor, boolean visible) {
    return annotations.visit(place, index + 1, descriptor, visible);
  }

  @Override
  public AnnotationVisitor visitTypeAnnotation(
      int typeRef, TypePath path, String descriptor, boolean visible) {
    return annotations.visitOnType(place, typeRef, path, descriptor, visible);
  }

  @Override
  public void visitInsn(int opcode) {
    // Kotlin emits these to hang line numbers on.
    if (opcode != Opcodes.NOP) {
      instruction(opcode);
    }
  }

  @Override
  public void visitIntInsn(int opcode, int operand) {
    instruction(opcode).add(operand);
  }

  @Override
  public void visitVarInsn(int opcode, int variable) {
    instruction(opcode).add(variable);
  }

  @Override
  public void visitTypeInsn(int opcode, String type) {
    instruction(opcode).add(type);
  }

  @Override
  public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
    instruction(opcode).add(owner).add(name).add(descriptor);
    if (opcode == Opcodes.GETSTATIC) {
      references.read(owner);
    }
  }

  @Override
  public void visitMethodInsn(
      int opcode, String owner, String name, String descriptor, boolean isInterface) {
    instruction(opcode).add(owner).add(name).add(descriptor).add(isInterface ? 1 : 0);
    references.call(owner);
  }

  @Override
  public void visitInvokeDynamicInsn(
      String name, String descriptor, Handle bootstrap, Object... arguments) {
    instruction(Opcodes.INVOKEDYNAMIC).add(name).add(descriptor).addConstant(bootstrap);
    references.use(bootstrap);
    hash.add(arguments.length);
    for (Object argument : arguments) {
      hash.addConstant(argument);
      references.use(argument);
    }
  }

  @Override
  public void visitJumpInsn(int opcode, Label label) {
    instruction(opcode);
    targets.add(label);
  }

  @Override
  public void visitLdcInsn(Object value) {
    instruction(Opcodes.LDC).addConstant(value);
    references.use(value);
  }

  @Override
  public void visitIincInsn(int variable, int increment) {
    instruction(Opcodes.IINC).add(variable).add(increment);
  }

  @Override
  public void visitTableSwitchInsn(int min, int max, Label otherwise, Label... labels) {
    instruction(Opcodes.TABLESWITCH).add(min).add(max);
    targets.add(otherwise);
    Collections.addAll(targets, labels);
  }

  @Override
  public void visitLookupSwitchInsn(Label otherwise, int[] keys, Label[] labels) {
    instruction(Opcodes.LOOKUPSWITCH).addConstant(keys);
    targets.add(otherwise);
    Collections.addAll(targets, labels);
  }

  @Override
  public void visitMultiANewArrayInsn(String descriptor, int dimensions) {
    instruction(Opcodes.MULTIANEWARRAY).add(descriptor).add(dimensions);
  }

  @Override
  public void visitTryCatchBlock(Label start, Label end, Label handler, String type) {
    hash.add(type);
    Collections.addAll(targets, start, end, handler);
  }

  @Override
  public void visitLabel(Label label) {
    label.info = instructions;
  }

  @Override
  public void visitEnd() {
    hash.add(instructions);
    for (Label target : targets) {
      hash.add((Integer) target.info);
    }
  }

  private Hash instruction(int opcode) {
    instructions++;
    return hash.add(opcode);
  }
}
