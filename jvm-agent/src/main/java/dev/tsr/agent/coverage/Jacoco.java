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
import java.util.function.Consumer;
import java.util.jar.JarFile;
import java.util.jar.Manifest;

/** Starts JaCoCo for a recording, unless the JVM has its agent already: a second would crash it. */
public final class Jacoco {
  private static final String AGENT_FLAG = "-javaagent:";

  private Jacoco() {}

  /** The one in {@code jar} gives probes to the {@code classes} of these internal names. */
  public static void ensure(
      Instrumentation instrumentation, String jar, Set<String> classes, Consumer<String> problems)
      throws IOException, ReflectiveOperationException {
    // These include JAVA_TOOL_OPTIONS, argument files, and agents that are yet to start.
    for (String argument : ManagementFactory.getRuntimeMXBean().getInputArguments()) {
      if (argument.startsWith(AGENT_FLAG)
          && runtimePackage(argument.substring(AGENT_FLAG.length()).split("=", 2)[0]) != null) {
        return;
      }
    }
    String runtime = runtimePackage(jar);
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
