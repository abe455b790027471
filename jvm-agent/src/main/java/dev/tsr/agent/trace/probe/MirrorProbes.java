package dev.tsr.agent.trace.probe;

import dev.tsr.agent.trace.Slots;
import java.util.BitSet;
import java.util.HashSet;
import java.util.Set;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassTooLargeException;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.ConstantDynamic;
import org.objectweb.asm.MethodTooLargeException;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * Follows each of JaCoCo's probes, {@code array[number] = true}, with a hit of that probe's slot.
 * JaCoCo's own code and arrays are never touched, so its file holds what it would without tsr.
 *
 * <p>A method that has no room for that hits one slot of kind {@code unmirrored} instead. Its tests
 * always run, since nothing could stand in for their coverage.
 */
final class MirrorProbes {
  private static final int NONE = -1;

  private final ClassReader reader;
  private final Slots slots;
  private final int firstSlot;
  private final Set<String> tooLarge = new HashSet<>();
  private final BitSet recognised = new BitSet();
  private boolean mirrorsNothing;

  private MirrorProbes(ClassReader reader, Slots slots, int firstSlot) {
    this.reader = reader;
    this.slots = slots;
    this.firstSlot = firstSlot;
  }

  /** Null if the class has no probes of JaCoCo's. It throws if even the fallback has no room. */
  static byte[] insert(byte[] bytes, Slots slots) {
    ClassReader reader = new ClassReader(bytes);
    JacocoClass jacoco = JacocoClass.of(reader);
    int first =
        jacoco == null ? 0 : slots.ofProbes(reader.getClassName(), jacoco.id, jacoco.probes);
    return first == 0 ? null : new MirrorProbes(reader, slots, first).fit(jacoco.probes);
  }

  private byte[] fit(int probes) {
    while (!mirrorsNothing) {
      try {
        byte[] mirrored = write();
        // Another agent may have rewritten JaCoCo's code beyond recognition.
        if (recognised.cardinality() == probes && recognised.length() == probes) {
          return mirrored;
        }
        mirrorsNothing = true;
      } catch (MethodTooLargeException full) {
        mirrorsNothing = !tooLarge.add(full.getMethodName().concat(full.getDescriptor()));
      } catch (ClassTooLargeException full) {
        mirrorsNothing = true;
      }
    }
    return write();
  }

  private byte[] write() {
    ClassWriter writer = new ClassWriter(reader, 0);
    ClassVisitor mirror =
        new ClassVisitor(Opcodes.ASM9, writer) {
          @Override
          public MethodVisitor visitMethod(
              int access, String name, String descriptor, String signature, String[] exceptions) {
            MethodVisitor next = super.visitMethod(access, name, descriptor, signature, exceptions);
            if (name.equals(JacocoClass.INIT_METHOD)) {
              return next;
            }
            boolean mirrors = !mirrorsNothing && !tooLarge.contains(name.concat(descriptor));
            return new Method(next, name.equals("<clinit>"), mirrors);
          }
        };
    reader.accept(mirror, 0);
    return writer.toByteArray();
  }

  /** It adds no branch or variable, so the frames stay true. */
  private final class Method extends Pushes {
    private final boolean isInitialiser;
    private final boolean mirrors;

    /** The variable that holds JaCoCo's array, which is the next to be stored once that is got. */
    private int array = NONE;

    private boolean hasArrayOnStack;

    /** The first number pushed since the array was loaded. JaCoCo loads it for probes alone. */
    private int probe = NONE;

    private boolean isInProbe;

    Method(MethodVisitor next, boolean isInitialiser, boolean mirrors) {
      super(next);
      this.isInitialiser = isInitialiser;
      this.mirrors = mirrors;
    }

    @Override
    public void visitCode() {
      super.visitCode();
      if (!mirrors) {
        hit(slots.of("unmirrored", reader.getClassName(), null, null));
      }
    }

    @Override
    public void visitMethodInsn(
        int opcode, String owner, String name, String descriptor, boolean isInterface) {
      super.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
      hasArrayOnStack |= name.equals(JacocoClass.INIT_METHOD) || owner.startsWith("org/jacoco/");
    }

    @Override
    public void visitLdcInsn(Object value) {
      super.visitLdcInsn(value);
      hasArrayOnStack |=
          value instanceof ConstantDynamic
              && ((ConstantDynamic) value).getName().equals("$jacocoData");
    }

    /** An interface's initialiser asks JaCoCo's runtime itself. */
    @Override
    public void visitTypeInsn(int opcode, String type) {
      super.visitTypeInsn(opcode, type);
      hasArrayOnStack |= isInitialiser && type.equals(JacocoClass.ARRAY);
    }

    @Override
    public void visitVarInsn(int opcode, int variable) {
      super.visitVarInsn(opcode, variable);
      if (opcode == Opcodes.ASTORE && hasArrayOnStack && array == NONE) {
        array = variable;
      }
      isInProbe = opcode == Opcodes.ALOAD && variable == array;
      probe = NONE;
    }

    @Override
    void pushed(int number) {
      if (isInProbe && probe == NONE) {
        probe = number;
      }
    }

    @Override
    public void visitInsn(int opcode) {
      super.visitInsn(opcode);
      if (opcode == Opcodes.BASTORE && probe >= 0) {
        recognised.set(probe);
        if (mirrors) {
          hit(firstSlot + probe);
        }
        isInProbe = false;
        probe = NONE;
      }
    }

    @Override
    public void visitMaxs(int maxStack, int maxLocals) {
      super.visitMaxs(Math.max(1, maxStack), maxLocals);
    }

    private void hit(int slot) {
      if (slot <= Short.MAX_VALUE) {
        mv.visitIntInsn(Opcodes.SIPUSH, slot);
      } else {
        mv.visitLdcInsn(slot);
      }
      mv.visitMethodInsn(Opcodes.INVOKESTATIC, EntryProbes.PROBE, "hit", "(I)V", false);
    }
  }
}
