package dev.tsr.agent.hook;

import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Wraps a method in calls to the agent's hooks. The added code names JDK types only, because a
 * framework's loader may be unable to see the agent, as in Gradle's workers.
 */
final class MethodWeaver extends MethodVisitor implements Opcodes {
  private static final String OBJECT = "java/lang/Object";
  private static final String LOADER = "java/lang/ClassLoader";
  private static final String HOOKS = "java/util/function/BiFunction";

  private final Site site;
  private final Type method;
  private final boolean hasFrames;
  private final Label body = new Label();

  MethodWeaver(MethodVisitor next, Site site, String descriptor, boolean hasFrames) {
    super(ASM9, next);
    this.site = site;
    this.method = Type.getMethodType(descriptor);
    this.hasFrames = hasFrames;
  }

  @Override
  public void visitCode() {
    mv.visitCode();
    Type[] arguments = method.getArgumentTypes();
    mv.visitIntInsn(SIPUSH, arguments.length + 1);
    mv.visitTypeInsn(ANEWARRAY, OBJECT);
    pack(0, 0);
    for (int i = 0, local = 1; i < arguments.length; local += arguments[i++].getSize()) {
      if (arguments[i].getSort() >= Type.ARRAY) {
        pack(i + 1, local);
      }
    }
    mv.visitInsn(DUP);
    callHooks(site.name());
    mv.visitInsn(POP);
    for (int i = 0, local = 1; i < arguments.length; local += arguments[i++].getSize()) {
      if (arguments[i].getSort() >= Type.ARRAY) {
        unpack(i + 1, local, arguments[i]);
      }
    }
    mv.visitInsn(POP);
    mv.visitLabel(body);
  }

  @Override
  public void visitInsn(int opcode) {
    if (opcode == ARETURN) {
      callHooks(null);
      mv.visitTypeInsn(CHECKCAST, method.getReturnType().getInternalName());
    } else if (opcode >= IRETURN && opcode <= RETURN) {
      exitWithoutResult(null);
    }
    mv.visitInsn(opcode);
  }

  @Override
  public void visitMaxs(int maxStack, int maxLocals) {
    // Declared last, so that the method's own handlers come first.
    Label handler = new Label();
    mv.visitTryCatchBlock(body, handler, handler, null);
    mv.visitLabel(handler);
    if (hasFrames) {
      mv.visitFrame(F_FULL, 0, new Object[0], 1, new Object[] {"java/lang/Throwable"});
    }
    exitWithoutResult(Exit.THROWN);
    mv.visitInsn(ATHROW);
    mv.visitMaxs(maxStack, maxLocals);
  }

  private void pack(int index, int local) {
    mv.visitInsn(DUP);
    mv.visitIntInsn(SIPUSH, index);
    mv.visitVarInsn(ALOAD, local);
    mv.visitInsn(AASTORE);
  }

  private void unpack(int index, int local, Type type) {
    mv.visitInsn(DUP);
    mv.visitIntInsn(SIPUSH, index);
    mv.visitInsn(AALOAD);
    mv.visitTypeInsn(CHECKCAST, type.getInternalName());
    mv.visitVarInsn(ASTORE, local);
  }

  private void exitWithoutResult(String how) {
    mv.visitInsn(ACONST_NULL);
    callHooks(how);
    mv.visitInsn(POP);
  }

  /** Replaces the top of the stack with {@code Agent.hooks.apply(siteName, top)}. */
  private void callHooks(String siteName) {
    mv.visitMethodInsn(INVOKESTATIC, LOADER, "getSystemClassLoader", "()L" + LOADER + ";", false);
    mv.visitLdcInsn("dev.tsr.agent.Agent");
    invoke(LOADER, "loadClass", "(Ljava/lang/String;)Ljava/lang/Class;");
    mv.visitLdcInsn("hooks");
    invoke("java/lang/Class", "getField", "(Ljava/lang/String;)Ljava/lang/reflect/Field;");
    mv.visitInsn(ACONST_NULL);
    invoke("java/lang/reflect/Field", "get", "(Ljava/lang/Object;)Ljava/lang/Object;");
    mv.visitTypeInsn(CHECKCAST, HOOKS);
    mv.visitInsn(SWAP);
    if (siteName == null) {
      mv.visitInsn(ACONST_NULL);
    } else {
      mv.visitLdcInsn(siteName);
    }
    mv.visitInsn(SWAP);
    String apply = "(Ljava/lang/Object;Ljava/lang/Object;)Ljava/lang/Object;";
    mv.visitMethodInsn(INVOKEINTERFACE, HOOKS, "apply", apply, true);
  }

  private void invoke(String owner, String name, String descriptor) {
    mv.visitMethodInsn(INVOKEVIRTUAL, owner, name, descriptor, false);
  }
}
