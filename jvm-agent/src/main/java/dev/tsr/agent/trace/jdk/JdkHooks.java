package dev.tsr.agent.trace.jdk;

import dev.tsr.agent.trace.JavaLang;
import dev.tsr.agent.trace.Trace;
import java.io.IOException;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Makes the JDK tell the trace what tests ask of it. This package uses no lambda: linking one is
 * slow at start, and runs hooked code.
 */
public final class JdkHooks implements ClassFileTransformer {
  private final Map<String, List<Hook>> hooks = HookTable.build();
  private final Trace trace;

  private JdkHooks(Trace trace) {
    this.trace = trace;
  }

  /** Called once, as the last step of the agent's start. Whatever it throws is a problem. */
  public static void install(Trace trace, Instrumentation instrumentation)
      throws IOException, ReflectiveOperationException {
    JavaLang.define(instrumentation, "TsrHooks");
    Observer.start(trace);
    JdkHooks transformer = new JdkHooks(trace);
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
  }

  @Override
  public byte[] transform(
      ClassLoader loader, String name, Class<?> previous, ProtectionDomain domain, byte[] bytes) {
    List<Hook> wanted = loader == null ? hooks.get(name) : null;
    if (wanted == null) {
      return null;
    }
    try {
      return HookWeaver.weave(bytes, wanted);
    } catch (RuntimeException | Error failure) {
      trace.problem("this JDK's " + name.replace('/', '.') + " cannot be observed: " + failure);
      return null;
    }
  }
}
