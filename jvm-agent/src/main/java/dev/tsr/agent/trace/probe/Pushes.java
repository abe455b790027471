package dev.tsr.agent.trace.probe;

import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Hears of each constant {@code int} that code pushes, whichever instruction does it. */
abstract class Pushes extends MethodVisitor {
  Pushes(MethodVisitor next) {
    super(Opcodes.ASM9, next);
  }

  abstract void pushed(int number);

  @Override
  public void visitInsn(int opcode) {
    super.visitInsn(opcode);
    if (opcode >= Opcodes.ICONST_M1 && opcode <= Opcodes.ICONST_5) {
      pushed(opcode - Opcodes.ICONST_0);
    }
  }

  @Override
  public void visitIntInsn(int opcode, int operand) {
    super.visitIntInsn(opcode, operand);
    if (opcode != Opcodes.NEWARRAY) {
      pushed(operand);
    }
  }

  @Override
  public void visitLdcInsn(Object value) {
    super.visitLdcInsn(value);
    if (value instanceof Integer) {
      pushed((Integer) value);
    }
  }
}
