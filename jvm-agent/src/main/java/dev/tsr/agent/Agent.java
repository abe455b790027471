package dev.tsr.agent;

import java.io.File;
import java.lang.instrument.Instrumentation;
import java.util.function.BiFunction;
import java.util.jar.JarFile;

/**
 * The agent's entry point. The rest lives in a class loader of its own, where JaCoCo does not
 * instrument it and the user's classes cannot interfere with it.
 */
public final class Agent {
  /** What woven framework methods call. They look it up by name, from any loader or module. */
  public static volatile BiFunction<String, Object, Object> hooks;

  private Agent() {}

  /** Starts the agent with the options in the JSON file at {@code optionsPath}. */
  public static void premain(String optionsPath, Instrumentation instrumentation) {
    try {
      File jar = new File(Agent.class.getProtectionDomain().getCodeSource().getLocation().toURI());
      ClassLoader jdk = ClassLoader.getSystemClassLoader().getParent();
      new AgentLoader(new JarFile(jar), "dev.tsr.agent.", jdk, jdk)
          .loadClass("dev.tsr.agent.Startup")
          .getMethod("start", String.class, Instrumentation.class, Class.class)
          .invoke(null, optionsPath, instrumentation, Agent.class);
    } catch (Throwable failure) {
      Throwable cause = failure.getCause() == null ? failure : failure.getCause();
      System.err.println("tsr: every test runs, because the agent could not start: " + cause);
    }
  }
}
