package dev.tsr.agent.coverage;

import java.io.File;
import java.io.IOException;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.management.ManagementFactory;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.jar.JarFile;
import java.util.jar.Manifest;

/** Finds or starts the JVM's one JaCoCo agent: a second would crash it. */
final class Jacoco {
  private static final String AGENT_FLAG = "-javaagent:";

  private Jacoco() {}

  /** Returns how to get JaCoCo's {@code Agent} class once every agent has started. */
  static Callable<Class<?>> borrowOrStart(
      Instrumentation instrumentation, String jar, Set<String> classes, Consumer<String> problems)
      throws IOException, ReflectiveOperationException {
    // These include JAVA_TOOL_OPTIONS, argument files, and agents that are yet to start.
    for (String argument : ManagementFactory.getRuntimeMXBean().getInputArguments()) {
      if (argument.startsWith(AGENT_FLAG)) {
        Callable<Class<?>> own = borrow(argument.substring(AGENT_FLAG.length()).split("=", 2)[0]);
        if (own != null) {
          return own;
        }
      }
    }
    String runtime = jar == null ? null : runtimePackage(jar);
    if (runtime == null) {
      throw new IOException("the JVM has no JaCoCo agent, and " + jar + " is none");
    }
    URL[] path = {new File(jar).toURI().toURL()};
    ClassLoader loader = new URLClassLoader(path, ClassLoader.getSystemClassLoader().getParent());
    loader
        .loadClass(runtime + "PreMain")
        .getMethod("premain", String.class, Instrumentation.class)
        .invoke(
            null,
            "output=none,dumponexit=false,inclnolocationclasses=true",
            confine(instrumentation, classes, problems));
    return () -> loader.loadClass(runtime + "Agent");
  }

  /** The same for an agent on the command line, or null if {@code jar} is not JaCoCo's. */
  static Callable<Class<?>> borrow(String jar) throws IOException {
    String runtime = runtimePackage(jar);
    return runtime == null
        ? null
        : () -> ClassLoader.getSystemClassLoader().loadClass(runtime + "Agent");
  }

  /** The package of the JaCoCo runtime in an agent's jar, with a final dot, or null. */
  private static String runtimePackage(String jar) throws IOException {
    try (JarFile file = new JarFile(jar)) {
      Manifest manifest = file.getManifest();
      String main =
          manifest == null ? null : manifest.getMainAttributes().getValue("Premain-Class");
      return main != null && main.startsWith("org.jacoco.agent.rt.")
          ? main.substring(0, main.lastIndexOf('.') + 1)
          : null;
    }
  }

  /** Shows JaCoCo only {@code classes}. Its own option would make one huge pattern of them. */
  private static Instrumentation confine(
      Instrumentation real, Set<String> classes, Consumer<String> problems) {
    InvocationHandler handler =
        (proxy, method, arguments) -> {
          if (method.getName().equals("addTransformer")
              && arguments[0].getClass().getSimpleName().equals("CoverageTransformer")) {
            arguments[0] = new Confined((ClassFileTransformer) arguments[0], classes, problems);
          }
          return method.invoke(real, arguments);
        };
    Class<?>[] types = {Instrumentation.class};
    return (Instrumentation) Proxy.newProxyInstance(Jacoco.class.getClassLoader(), types, handler);
  }
}
