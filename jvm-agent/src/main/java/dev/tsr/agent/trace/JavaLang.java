package dev.tsr.agent.trace;

import java.io.DataInputStream;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.reflect.Field;
import java.security.ProtectionDomain;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.jar.JarFile;
import java.util.zip.ZipEntry;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * Defines the classes of the {@code boot} package, which the jar holds in {@code java.lang}. Adding
 * to the boot class path instead would make the JVM print a warning.
 */
public final class JavaLang {
  /** The place among the JVM's own hooks of the one that runs all of the application's. */
  private static final int APPLICATION_HOOKS = 1;

  private JavaLang() {}

  /**
   * Defines one class, such as {@code TsrProbe}, before any code that names it runs. A nested class
   * needs a call of its own.
   */
  public static void define(Instrumentation instrumentation, String simpleName)
      throws IOException, ReflectiveOperationException {
    byte[] bytes = keepSlowPathsOutOfLine(read("java/lang/".concat(simpleName).concat(".class")));
    if (release() == 8) {
      defineOnJava8(bytes);
      return;
    }
    open(instrumentation, "java.lang");
    Object lookup =
        MethodHandles.class
            .getMethod("privateLookupIn", Class.class, Lookup.class)
            .invoke(null, Object.class, MethodHandles.lookup());
    Lookup.class.getMethod("defineClass", byte[].class).invoke(lookup, (Object) bytes);
  }

  /**
   * The private methods are the probe's slow paths. Inlined at each probe, they would crowd out the
   * user's code. HotSpot heeds these marks in the JDK's packages, but javac hides them.
   */
  private static byte[] keepSlowPathsOutOfLine(byte[] bytes) {
    ClassWriter writer = new ClassWriter(0);
    ClassVisitor marker =
        new ClassVisitor(Opcodes.ASM9, writer) {
          @Override
          public MethodVisitor visitMethod(
              int access, String name, String descriptor, String signature, String[] exceptions) {
            MethodVisitor next = super.visitMethod(access, name, descriptor, signature, exceptions);
            if ((access & Opcodes.ACC_PRIVATE) != 0) {
              next.visitAnnotation("Ljdk/internal/vm/annotation/DontInline;", true).visitEnd();
              next.visitAnnotation("Ljava/lang/invoke/DontInline;", true).visitEnd();
            }
            return next;
          }
        };
    new ClassReader(bytes).accept(marker, 0);
    return writer.toByteArray();
  }

  /**
   * Has the JVM run something before and after all of the application's shutdown hooks. Those start
   * together, so one more among them would see an arbitrary part of the others' work.
   */
  public static void aroundShutdownHooks(Runnable before, Runnable after)
      throws ReflectiveOperationException {
    Class.forName("java.lang.ApplicationShutdownHooks");
    Field field = Class.forName("java.lang.Shutdown").getDeclaredField("hooks");
    field.setAccessible(true);
    Runnable[] hooks = (Runnable[]) field.get(null);
    Runnable all = Objects.requireNonNull(hooks[APPLICATION_HOOKS]);
    hooks[APPLICATION_HOOKS] =
        () -> {
          try {
            before.run();
          } finally {
            all.run();
          }
          after.run();
        };
  }

  /** The JDK's release, such as 8 or 17. */
  public static int release() {
    String version = System.getProperty("java.specification.version");
    return Integer.parseInt(version.startsWith("1.") ? version.substring(2) : version);
  }

  /** Opens a package of the JDK to the agent's own module, so the user's code gains no access. */
  public static void open(Instrumentation instrumentation, String packageName)
      throws ReflectiveOperationException {
    if (release() == 8) {
      return;
    }
    Object base = Class.class.getMethod("getModule").invoke(Object.class);
    Object agent = Class.class.getMethod("getModule").invoke(JavaLang.class);
    Set<?> none = Collections.emptySet();
    Map<?, ?> nothing = Collections.emptyMap();
    Map<?, ?> opens = Collections.singletonMap(packageName, Collections.singleton(agent));
    Class<?>[] types = {base.getClass(), Set.class, Map.class, Map.class, Set.class, Map.class};
    Instrumentation.class
        .getMethod("redefineModule", types)
        .invoke(instrumentation, base, none, nothing, opens, none, nothing);
  }

  private static void defineOnJava8(byte[] bytes) throws ReflectiveOperationException {
    Class<?> unsafe = Class.forName("sun.misc.Unsafe");
    Field instance = unsafe.getDeclaredField("theUnsafe");
    instance.setAccessible(true);
    Class<?>[] types = {
      String.class, byte[].class, int.class, int.class, ClassLoader.class, ProtectionDomain.class
    };
    unsafe
        .getMethod("defineClass", types)
        .invoke(instance.get(null), null, bytes, 0, bytes.length, null, null);
  }

  private static byte[] read(String path) throws IOException {
    JarFile jar = (JarFile) ((Supplier<?>) JavaLang.class.getClassLoader()).get();
    ZipEntry entry = jar.getEntry(path);
    try (DataInputStream in = new DataInputStream(jar.getInputStream(entry))) {
      byte[] bytes = new byte[(int) entry.getSize()];
      in.readFully(bytes);
      return bytes;
    }
  }
}
