package dev.tsr.agent.trace.probe;

import dev.tsr.agent.select.Memo;
import dev.tsr.agent.trace.SharedWork;
import java.util.Map;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Marks where the static initialiser and the memos of one class begin and end. It adds no branch or
 * variable, so the frames stay true. ASM copies the other methods without reading them.
 */
final class ScopeProbes extends ClassVisitor {

  private static final String FUNCTION = "Ljava/util/function/Function;";
  private static final String COMPUTES = "(Ljava/lang/Object;" + FUNCTION + ")Ljava/lang/Object;";

  private final String className;
  private final Map<String, Memo> memos;
  private final SharedWork work;

  private boolean canNameItself;
  private boolean hasFrames;

  private ScopeProbes(
      ClassVisitor next, String className, Map<String, Memo> memos, SharedWork work) {
    super(Opcodes.ASM9, next);
    this.className = className;
    this.memos = memos;
    this.work = work;
  }

  static byte[] insert(String className, byte[] bytes, Map<String, Memo> memos, SharedWork work) {
    ClassReader reader = new ClassReader(bytes);
    ClassWriter writer = new ClassWriter(reader, 0);
    reader.accept(new ScopeProbes(writer, className, memos, work), 0);
    return writer.toByteArray();
  }

  @Override
  public void visit(
      int version, int access, String name, String signature, String parent, String[] interfaces) {
    canNameItself = (version & 0xFFFF) >= Opcodes.V1_5;
    hasFrames = (version & 0xFFFF) >= Opcodes.V1_6;
    super.visit(version, access, name, signature, parent, interfaces);
  }

  @Override
  public MethodVisitor visitMethod(
      int access, String name, String descriptor, String signature, String[] exceptions) {
    MethodVisitor next = super.visitMethod(access, name, descriptor, signature, exceptions);
    String member = name.concat(descriptor);
    boolean isInitialiser = member.equals(SharedWork.INITIALISER);
    Memo memo = isInitialiser ? new Memo() : memos.get(member);
    if (memo == null) {
      return next;
    }
    int site = work.site(className, member, memo.stores.isEmpty());
    return new Method(
        next, memo, site, isInitialiser && canNameItself ? Type.getObjectType(className) : null);
  }

  private final class Method extends MethodVisitor {
    private final Label body = new Label();
    private final Memo memo;
    private final int site;
    private final Type initialised;

    Method(MethodVisitor next, Memo memo, int site, Type initialised) {
      super(Opcodes.ASM9, next);
      this.memo = memo;
      this.site = site;
      this.initialised = initialised;
    }

    @Override
    public void visitCode() {
      mv.visitCode();
      if (memo.perInstance) {
        mv.visitVarInsn(Opcodes.ALOAD, 0);
      } else {
        mv.visitInsn(Opcodes.ACONST_NULL);
      }
      probe("open");
      mv.visitLabel(body);
    }

    @Override
    public void visitInsn(int opcode) {
      if (opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN) {
        if (initialised != null) {
          mv.visitLdcInsn(initialised);
        } else {
          mv.visitInsn(opcode == Opcodes.ARETURN ? Opcodes.DUP : Opcodes.ACONST_NULL);
        }
        probe("close");
      }
      mv.visitInsn(opcode);
    }

    @Override
    public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
      if (opcode == Opcodes.PUTSTATIC || opcode == Opcodes.PUTFIELD) {
        probeIfStore(name);
      }
      mv.visitFieldInsn(opcode, owner, name, descriptor);
    }

    @Override
    public void visitMethodInsn(
        int opcode, String owner, String name, String descriptor, boolean isInterface) {
      boolean takesFunction = owner.startsWith("java/util/") && descriptor.equals(COMPUTES);
      if (takesFunction && name.equals("computeIfAbsent") && memo.stores.contains(name)) {
        mv.visitLdcInsn(site);
        String wraps = "(" + FUNCTION + "I)" + FUNCTION;
        mv.visitMethodInsn(Opcodes.INVOKESTATIC, "java/lang/TsrComputation", "of", wraps, false);
      } else if (!owner.equals(EntryProbes.PROBE)) {
        probeIfStore(name);
      }
      mv.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
    }

    @Override
    public void visitMaxs(int maxStack, int maxLocals) {
      // Declared last, so that the method's own handlers come first.
      Label handler = new Label();
      mv.visitTryCatchBlock(body, handler, handler, null);
      mv.visitLabel(handler);
      if (hasFrames) {
        mv.visitFrame(Opcodes.F_FULL, 0, new Object[0], 1, new Object[] {"java/lang/Throwable"});
      }
      mv.visitInsn(Opcodes.ACONST_NULL);
      probe("close");
      mv.visitInsn(Opcodes.ATHROW);
      mv.visitMaxs(maxStack + 3, maxLocals);
    }

    private void probeIfStore(String name) {
      if (memo.stores.contains(name)) {
        mv.visitInsn(Opcodes.ACONST_NULL);
        probe("store");
      }
    }

    /** Takes the probe's object from the stack. */
    private void probe(String name) {
      mv.visitLdcInsn(site);
      mv.visitMethodInsn(
          Opcodes.INVOKESTATIC, EntryProbes.PROBE, name, "(Ljava/lang/Object;I)V", false);
    }
  }
}
