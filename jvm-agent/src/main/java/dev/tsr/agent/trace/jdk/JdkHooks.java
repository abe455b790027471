package dev.tsr.agent.trace.jdk;

import dev.tsr.agent.trace.JavaLang;
import dev.tsr.agent.trace.Trace;
import java.io.IOException;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/**
 * Makes the JDK tell the trace what tests ask of it. This package uses no lambda: linking one is
 * slow at start, and runs hooked code.
 */
public final class JdkHooks implements ClassFileTransformer {
  /** The releases on which the agent's own tests have seen every hook at work. */
  private static final List<Integer> VERIFIED = Arrays.asList(8, 11, 17, 21, 25);

  private final int release = JavaLang.release();
  private final Map<String, List<Hook>> hooks = HookTable.of(release);
  private final Libraries libraries = new Libraries();
  private final Trace trace;

  private JdkHooks(Trace trace) {
    this.trace = trace;
  }

  /** Called once, as the last step of the agent's start. Whatever it throws is a problem. */
  public static void install(Trace trace, Instrumentation instrumentation)
      throws IOException, ReflectiveOperationException {
    JavaLang.define(instrumentation, "TsrHooks");
    JdkHooks transformer = new JdkHooks(trace);
    Observer observer = new Observer(trace, transformer.libraries);
    boolean isVerified =
        VERIFIED.contains(transformer.release)
            && !System.getProperty("java.vm.name", "").contains("J9")
            && !Boolean.getBoolean("tsr.checkHooks");
    // Loads what weaving needs, which must not happen while a class that it needs is being loaded.
    transformer.libraries.hooksOf("");
    observer.start();
    instrumentation.addTransformer(transformer, true);
    List<Class<?>> loaded = new ArrayList<>();
    for (Class<?> type : instrumentation.getAllLoadedClasses()) {
      if (type.getClassLoader() == null
          && transformer.hooks.containsKey(type.getName().replace('.', '/'))) {
        loaded.add(type);
      }
    }
    try {
      instrumentation.retransformClasses(loaded.toArray(new Class<?>[0]));
    } catch (UnmodifiableClassException | InternalError failure) {
      throw new IllegalStateException("its classes cannot be changed: " + failure, failure);
    }
    if (!isVerified) {
      try {
        SelfCheck.run(transformer.hooks.keySet(), trace.folder);
      } finally {
        observer.start();
      }
    }
  }

  @Override
  public byte[] transform(
      ClassLoader loader, String name, Class<?> previous, ProtectionDomain domain, byte[] bytes) {
    List<Hook> wanted =
        name == null ? null : loader == null ? hooks.get(name) : libraries.hooksOf(name);
    if (wanted == null) {
      return null;
    }
    try {
      return HookWeaver.weave(bytes, wanted);
    } catch (RuntimeException | Error failure) {
      String whose = loader == null ? "this JDK's " : "this release of ";
      trace.problem(whose + name.replace('/', '.') + " cannot be observed: " + failure);
      return null;
    }
  }
}
