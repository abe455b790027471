package dev.tsr.agent.trace.jdk;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** Gives each class its {@link Role}, by how its name begins. */
final class Roles extends ClassValue<Role> {
  private final Set<String> project;
  private final ClassLoader system = ClassLoader.getSystemClassLoader();

  /** The first that matches counts. */
  private final Map<String, Role> prefixes = new LinkedHashMap<>();

  Roles(Set<String> project, Libraries libraries) {
    this.project = project;
    jdk();
    tools();
    prefixes.putAll(libraries.roles);
  }

  private void jdk() {
    add(Role.HOOK, "java.lang.", "TsrHooks", "TsrComputation", "SecurityManager");
    add(Role.HOUSEKEEPING, "sun.", "security.provider.SeedGenerator", "tools.attach.", "jvmstat.");
    add(Role.HOUSEKEEPING, "", "com.sun.tools.attach.", "sun.launcher.", "jdk.internal.platform.");
    add(Role.INSTRUMENT, "sun.instrument.", "");
    add(Role.LOADER, "sun.", "misc.URLClassPath", "misc.Launcher", "net.www.protocol.jar.");
    add(Role.LOADER, "jdk.internal.", "loader.");
    add(Role.LOADER, "java.lang.ClassLoader$", "");
    add(Role.LINKER, "", "sun.reflect.annotation.", "java.lang.runtime.");
    add(Role.LINKER, "java.lang.invoke.", "MethodHandleNatives", "InnerClassLambdaMetafactory");
    add(Role.LINKER, "jdk.internal.reflect.MethodHandleAccessorFactory", "");
    add(Role.CONDUIT, "java.lang.", "System", "Class", "Integer", "Long", "Boolean", "Iterable");
    add(Role.CONDUIT, "java.lang.", "ProcessEnvironment", "reflect.", "invoke.");
    add(
        Role.CONDUIT,
        "",
        "sun.reflect.",
        "jdk.internal.reflect.",
        "java.security.AccessController");
    add(Role.CONDUIT, "java.util.", "Properties", "Hashtable", "HashMap", "TreeMap", "Map");
    add(Role.CONDUIT, "java.util.", "Abstract", "Array", "Collections", "Iterator", "Optional");
    add(Role.CONDUIT, "java.util.", "Spliterator", "stream.", "concurrent.ConcurrentHashMap");
    add(Role.CONDUIT, "sun.management.", "RuntimeImpl", "VMManagementImpl");
    add(Role.POOL, "java.util.concurrent.", "");
    add(Role.JDK, "java.util.", "ResourceBundle", "logging.", "prefs.", "Currency", "TimeZone");
    add(Role.JDK, "javax.xml.parsers.", "FactoryFinder", "SecuritySupport");
    add(Role.PLUMBING, "java.", "io.", "nio.", "lang.", "util.", "net.URL", "net.Socket");
    add(Role.PLUMBING, "", "sun.nio.", "sun.net.www.", "jdk.nio.zipfs.", "com.sun.nio.zipfs.");
    add(Role.PLUMBING, "", "jdk.internal.module.", "jdk.internal.vm.", "sun.misc.CompoundEnum");
    add(Role.PLUMBING, "", "javax.xml.parsers.", "javax.xml.validation.Validator");
    add(Role.PLUMBING, "com.sun.org.apache.xerces.internal.", "impl.", "parsers.", "jaxp.");
    add(Role.PLUMBING, "javax.imageio.", "ImageIO", "stream.");
  }

  private void tools() {
    add(Role.HOOK, "dev.tsr.agent.trace.jdk.", "");
    add(Role.HOUSEKEEPING, "", "dev.tsr.agent.", "org.jacoco.agent.rt.");
    add(Role.LOADER, "org.apache.maven.surefire.booter.IsolatedClassLoader", "");
    add(Role.BUILD_TOOL, "org.apache.maven.", "surefire.", "plugin.surefire.");
    add(Role.BUILD_TOOL, "worker.org.gradle.", "");
    add(Role.BUILD_TOOL, "org.gradle.", "api.internal.tasks.testing.", "process.internal.worker.");
  }

  private void add(Role role, String stem, String... endings) {
    for (String ending : endings) {
      prefixes.put(stem.concat(ending), role);
    }
  }

  @Override
  protected Role computeValue(Class<?> type) {
    String name = type.getName();
    int lambda = name.indexOf("$$Lambda");
    if (project.contains((lambda < 0 ? name : name.substring(0, lambda)).replace('.', '/'))
        && type.getClassLoader() != Roles.class.getClassLoader()) {
      return Role.PROJECT;
    }
    // Libraries that attach an agent bring their own shaded copy.
    if (name.contains("bytebuddy.agent.") && !name.contains(".agent.builder.")) {
      return Role.HOUSEKEEPING;
    }
    for (Map.Entry<String, Role> prefix : prefixes.entrySet()) {
      if (name.startsWith(prefix.getKey())) {
        return prefix.getValue();
      }
    }
    if (name.startsWith("$Proxy", name.lastIndexOf('.') + 1)) {
      return Role.CONDUIT;
    }
    ClassLoader loader = type.getClassLoader();
    // On the class path, Gradle is a library of a plugin's tests.
    if (name.startsWith("org.gradle.") && loader != system) {
      return Role.BUILD_TOOL;
    }
    return loader == null || loader == system.getParent() ? Role.JDK : Role.LIBRARY;
  }
}
