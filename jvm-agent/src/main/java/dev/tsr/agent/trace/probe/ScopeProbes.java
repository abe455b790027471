package dev.tsr.agent.trace.probe;

import dev.tsr.agent.select.Fill;
import dev.tsr.agent.trace.SharedWork;
import java.util.Map;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * Marks where the static initialiser and the fills of one class begin and end. It adds no branch,
 * handler or variable, so the frames stay true. ASM copies the other methods without reading them.
 */
final class ScopeProbes extends ClassVisitor {
  private static final int NONE = -1;

  private final String className;
  private final Map<String, Fill> fills;
  private final SharedWork work;

  private ScopeProbes(
      ClassVisitor next, String className, Map<String, Fill> fills, SharedWork work) {
    super(Opcodes.ASM9, next);
    this.className = className;
    this.fills = fills;
    this.work = work;
  }

  static byte[] insert(String className, byte[] bytes, Map<String, Fill> fills, SharedWork work) {
    ClassReader reader = new ClassReader(bytes);
    ClassWriter writer = new ClassWriter(reader, 0);
    reader.accept(new ScopeProbes(writer, className, fills, work), 0);
    return writer.toByteArray();
  }

  @Override
  public MethodVisitor visitMethod(
      int access, String name, String descriptor, String signature, String[] exceptions) {
    MethodVisitor next = super.visitMethod(access, name, descriptor, signature, exceptions);
    String member = name.concat(descriptor);
    Fill fill = member.equals(SharedWork.INITIALISER) ? Fill.WHOLE : fills.get(member);
    if (fill == null) {
      return next;
    }
    boolean spansBody = fill.always || !fill.stores.isEmpty();
    int body = spansBody ? work.ofBody(className, member, fill.always) : NONE;
    int calls = fill.calls.isEmpty() ? NONE : work.ofCalls(className, member);
    return new Method(next, fill, body, calls);
  }

  private static final class Method extends MethodVisitor {
    private final Fill fill;
    private final int body;
    private final int calls;

    Method(MethodVisitor next, Fill fill, int body, int calls) {
      super(Opcodes.ASM9, next);
      this.fill = fill;
      this.body = body;
      this.calls = calls;
    }

    @Override
    public void visitCode() {
      mv.visitCode();
      probe("open", body);
    }

    @Override
    public void visitInsn(int opcode) {
      if (opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN) {
        probe("close", body);
      }
      mv.visitInsn(opcode);
    }

    @Override
    public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
      if (opcode == Opcodes.PUTSTATIC && fill.stores.contains(name)) {
        probe("store", body);
      }
      mv.visitFieldInsn(opcode, owner, name, descriptor);
    }

    @Override
    public void visitMethodInsn(
        int opcode, String owner, String name, String descriptor, boolean isInterface) {
      if (owner.equals(EntryProbes.PROBE)) {
        mv.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
        return;
      }
      int call = fill.calls.contains(name) ? calls : NONE;
      probe("store", fill.stores.contains(name) ? body : NONE);
      probe("open", call);
      mv.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
      probe("close", call);
    }

    @Override
    public void visitMaxs(int maxStack, int maxLocals) {
      mv.visitMaxs(maxStack + 1, maxLocals);
    }

    private void probe(String name, int site) {
      if (site != NONE) {
        mv.visitLdcInsn(site);
        mv.visitMethodInsn(Opcodes.INVOKESTATIC, EntryProbes.PROBE, name, "(I)V", false);
      }
    }
  }
}
