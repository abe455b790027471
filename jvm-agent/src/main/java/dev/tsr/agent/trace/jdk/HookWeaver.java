package dev.tsr.agent.trace.jdk;

import dev.tsr.agent.trace.boot.TsrHooks;
import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Puts hooks into one class of the JDK. It adds no branch or local, so the frames stay true. */
final class HookWeaver extends ClassVisitor implements Opcodes {
  private static final String HOOKS = Type.getInternalName(TsrHooks.class);
  private static final String MANAGER = "Ljava/lang/SecurityManager;";

  private final List<Hook> hooks;
  private final List<Hook> unplaced;

  private HookWeaver(ClassVisitor next, List<Hook> hooks) {
    super(ASM9, next);
    this.hooks = hooks;
    this.unplaced = new ArrayList<>(hooks);
  }

  static byte[] weave(byte[] bytes, List<Hook> hooks) {
    ClassReader reader = new ClassReader(bytes);
    ClassWriter writer = new ClassWriter(reader, 0);
    HookWeaver weaver = new HookWeaver(writer, hooks);
    reader.accept(weaver, 0);
    for (Hook hook : weaver.unplaced) {
      if (hook.required) {
        throw new IllegalArgumentException("it has no method " + hook.method);
      }
    }
    return writer.toByteArray();
  }

  @Override
  public MethodVisitor visitMethod(
      int access, String name, String descriptor, String signature, String[] exceptions) {
    MethodVisitor method = super.visitMethod(access, name, descriptor, signature, exceptions);
    if ((access & (ACC_ABSTRACT | ACC_NATIVE | ACC_BRIDGE)) == 0) {
      String whole = name.concat(descriptor);
      for (Hook hook : hooks) {
        if (whole.startsWith(hook.method)) {
          unplaced.remove(hook);
          method = new Call(method, hook, access, descriptor);
        }
      }
    }
    return method;
  }

  private static final class Call extends MethodVisitor {
    private final Hook hook;
    private final int firstArgument;
    private final Type[] arguments;

    Call(MethodVisitor next, Hook hook, int access, String descriptor) {
      super(ASM9, next);
      this.hook = hook;
      this.firstArgument = (access & ACC_STATIC) == 0 ? 1 : 0;
      this.arguments = Type.getArgumentTypes(descriptor);
    }

    @Override
    public void visitCode() {
      mv.visitCode();
      if (!hook.atReturn) {
        call();
      }
    }

    @Override
    public void visitInsn(int opcode) {
      if (hook.atReturn && opcode >= IRETURN && opcode <= RETURN) {
        call();
      }
      mv.visitInsn(opcode);
    }

    @Override
    public void visitMaxs(int maxStack, int maxLocals) {
      mv.visitMaxs(maxStack + 3, maxLocals);
    }

    private void call() {
      if (hook.signal == Signal.SECURITY_MANAGER) {
        String descriptor = "(" + MANAGER + ")" + MANAGER;
        mv.visitMethodInsn(INVOKESTATIC, HOOKS, "unlessObserving", descriptor, false);
        return;
      }
      push(hook.subject);
      push(hook.detail);
      mv.visitIntInsn(BIPUSH, hook.signal.ordinal());
      String descriptor = "(Ljava/lang/Object;Ljava/lang/Object;I)V";
      mv.visitMethodInsn(INVOKESTATIC, HOOKS, "tell", descriptor, false);
    }

    private void push(int operand) {
      if (operand == Hook.NONE) {
        mv.visitInsn(ACONST_NULL);
      } else if (operand == Hook.RESULT) {
        mv.visitInsn(DUP);
      } else if (operand == Hook.THIS) {
        mv.visitVarInsn(ALOAD, 0);
      } else if (operand == Hook.PATH) {
        mv.visitVarInsn(ALOAD, 0);
        mv.visitFieldInsn(GETFIELD, "java/io/File", "path", "Ljava/lang/String;");
      } else {
        pushArgument(operand - 1);
      }
    }

    private void pushArgument(int index) {
      int local = firstArgument;
      for (int i = 0; i < index; i++) {
        local += arguments[i].getSize();
      }
      mv.visitVarInsn(arguments[index].getOpcode(ILOAD), local);
      if (arguments[index].getSort() == Type.INT) {
        String descriptor = "(I)Ljava/lang/Integer;";
        mv.visitMethodInsn(INVOKESTATIC, "java/lang/Integer", "valueOf", descriptor, false);
      }
    }
  }
}
