package dev.tsr.agent.trace.probe;

import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * JaCoCo's id and count of probes for a class that it instrumented. The class asks JaCoCo for its
 * array with three constants in a row: the id, its own name, and the count. It does so in {@code
 * $jacocoInit}, or, if it is an interface with no other code, as its initialiser begins.
 */
final class JacocoClass {
  static final String INIT_METHOD = "$jacocoInit";
  static final String ARRAY = "[Z";

  final long id;
  final int probes;

  private JacocoClass(long id, int probes) {
    this.id = id;
    this.probes = probes;
  }

  /** Null if JaCoCo left the class as it was. */
  static JacocoClass of(ClassReader reader) {
    Request request = new Request(reader.getClassName());
    boolean isInterface = (reader.getAccess() & Opcodes.ACC_INTERFACE) != 0;
    ClassVisitor finder =
        new ClassVisitor(Opcodes.ASM9) {
          @Override
          public MethodVisitor visitMethod(
              int access, String name, String descriptor, String signature, String[] exceptions) {
            request.hasInitMethod |= name.equals(INIT_METHOD);
            boolean mayAsk = name.equals(INIT_METHOD) || isInterface && name.equals("<clinit>");
            return mayAsk && request.found == null ? request : null;
          }
        };
    reader.accept(finder, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
    if (request.hasInitMethod && request.found == null) {
      throw new IllegalArgumentException("this release of JaCoCo is not supported");
    }
    return request.found;
  }

  /** Follows the constants of a method until it has a boolean array. */
  private static final class Request extends Pushes {
    private final String className;
    private Long id;
    private boolean isNamed;
    private int count;
    boolean hasInitMethod;
    JacocoClass found;

    Request(String className) {
      super(null);
      this.className = className;
    }

    @Override
    public void visitLdcInsn(Object value) {
      if (value instanceof Long) {
        id = (Long) value;
        isNamed = false;
      }
      isNamed |= id != null && className.equals(value);
      super.visitLdcInsn(value);
    }

    @Override
    void pushed(int number) {
      count = number;
    }

    /** The agent's runtime takes the three boxed, and the offline one as they are. */
    @Override
    public void visitMethodInsn(
        int opcode, String owner, String name, String descriptor, boolean isInterface) {
      boolean takesCount = owner.equals("java/lang/Integer") || descriptor.endsWith("I)" + ARRAY);
      if (isNamed && takesCount && found == null) {
        found = new JacocoClass(id, count);
      }
    }
  }
}
