package dev.tsr.agent.trace.jdk;

import java.net.URL;
import java.net.URLClassLoader;

/** Tells the class loaders of the JVM and of the build tools from those that tests make. */
public final class ToolLoaders {
  private ToolLoaders() {}

  public static boolean includes(ClassLoader loader) {
    ClassLoader system = ClassLoader.getSystemClassLoader();
    if (loader == null || loader == system || loader == system.getParent()) {
      return true;
    }
    String name = loader.getClass().getName();
    if (name.startsWith("org.apache.maven.surefire.") || name.contains("org.gradle.")) {
      return true;
    }
    // Gradle's worker loads itself with a plain one.
    if (loader.getClass() == URLClassLoader.class) {
      for (URL url : ((URLClassLoader) loader).getURLs()) {
        if (url != null && url.getPath().contains("/gradle-base-services-")) {
          return true;
        }
      }
    }
    return false;
  }
}
