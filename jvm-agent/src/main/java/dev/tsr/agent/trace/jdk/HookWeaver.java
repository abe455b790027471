package dev.tsr.agent.trace.jdk;

import dev.tsr.agent.trace.boot.TsrHooks;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Puts hooks into one class. It adds no branch or local, so the frames stay true. */
final class HookWeaver extends ClassVisitor implements Opcodes {
  private static final String HOOKS = Type.getInternalName(TsrHooks.class);
  private static final String MANAGER = "Ljava/lang/SecurityManager;";

  private final List<Hook> hooks;
  private final List<Hook> unplaced;

  /** The descriptors of the class's fields, which are visited before its methods. */
  private final Map<String, String> fields = new HashMap<>();

  private final String owner;

  private HookWeaver(ClassVisitor next, String owner, List<Hook> hooks) {
    super(ASM9, next);
    this.owner = owner;
    this.hooks = hooks;
    this.unplaced = new ArrayList<>(hooks);
  }

  static byte[] weave(byte[] bytes, List<Hook> hooks) {
    ClassReader reader = new ClassReader(bytes);
    ClassWriter writer = new ClassWriter(reader, 0);
    HookWeaver weaver = new HookWeaver(writer, reader.getClassName(), hooks);
    reader.accept(weaver, 0);
    for (Hook hook : weaver.unplaced) {
      if (hook.required) {
        throw new IllegalArgumentException("it has no method " + hook.method);
      }
    }
    return writer.toByteArray();
  }

  @Override
  public FieldVisitor visitField(
      int access, String name, String descriptor, String signature, Object value) {
    fields.put(name, descriptor);
    return super.visitField(access, name, descriptor, signature, value);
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

  private final class Call extends MethodVisitor {
    private final Hook hook;
    private final int firstArgument;
    private final Type[] arguments;
    private final Type result;

    Call(MethodVisitor next, Hook hook, int access, String descriptor) {
      super(ASM9, next);
      this.hook = hook;
      this.firstArgument = (access & ACC_STATIC) == 0 ? 1 : 0;
      this.arguments = Type.getArgumentTypes(descriptor);
      this.result = Type.getReturnType(descriptor);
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
      mv.visitMaxs(maxStack + 4, maxLocals);
    }

    private void call() {
      if (hook.signal == Signal.SECURITY_MANAGER) {
        String descriptor = "(" + MANAGER + ")" + MANAGER;
        mv.visitMethodInsn(INVOKESTATIC, HOOKS, "unlessObserving", descriptor, false);
        return;
      }
      for (int i = 0; i < 3; i++) {
        push(i < hook.operands.length ? hook.operands[i] : null);
      }
      mv.visitIntInsn(BIPUSH, hook.signal.ordinal());
      String descriptor = "(Ljava/lang/Object;Ljava/lang/Object;Ljava/lang/Object;I)V";
      mv.visitMethodInsn(INVOKESTATIC, HOOKS, "tell", descriptor, false);
    }

    private void push(Object operand) {
      if (operand == null) {
        mv.visitInsn(ACONST_NULL);
      } else if (operand instanceof String) {
        pushField((String) operand);
      } else if (operand.equals(Hook.RESULT)) {
        mv.visitInsn(DUP);
        box(result);
      } else if (operand.equals(Hook.THIS)) {
        mv.visitVarInsn(ALOAD, 0);
      } else {
        pushArgument((Integer) operand - 1);
      }
    }

    private void pushField(String field) {
      int colon = field.indexOf(':');
      String descriptor = colon < 0 ? fields.get(field) : field.substring(colon + 1);
      if (descriptor == null) {
        throw new IllegalArgumentException("it has no field " + field);
      }
      mv.visitVarInsn(ALOAD, 0);
      mv.visitFieldInsn(GETFIELD, owner, colon < 0 ? field : field.substring(0, colon), descriptor);
      box(Type.getType(descriptor));
    }

    private void pushArgument(int index) {
      int local = firstArgument;
      for (int i = 0; i < index; i++) {
        local += arguments[i].getSize();
      }
      mv.visitVarInsn(arguments[index].getOpcode(ILOAD), local);
      box(arguments[index]);
    }

    private void box(Type type) {
      if (type.getSort() == Type.INT || type.getSort() == Type.BOOLEAN) {
        String box = type.getSort() == Type.INT ? "java/lang/Integer" : "java/lang/Boolean";
        String descriptor = "(" + type.getDescriptor() + ")L" + box + ";";
        mv.visitMethodInsn(INVOKESTATIC, box, "valueOf", descriptor, false);
      } else if (type.getSort() < Type.ARRAY) {
        throw new IllegalArgumentException(hook.method + " has an operand of another type");
      }
    }
  }
}
