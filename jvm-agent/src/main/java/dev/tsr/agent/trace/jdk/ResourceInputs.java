package dev.tsr.agent.trace.jdk;

import dev.tsr.agent.trace.Slots;
import dev.tsr.agent.trace.jdk.Callers.Need;
import java.io.File;
import java.io.IOException;
import java.io.UnsupportedEncodingException;
import java.net.JarURLConnection;
import java.net.URL;
import java.net.URLClassLoader;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Notes lookups of resources. What lies off the class path has no such name, and is a file. */
final class ResourceInputs {
  private final Slots slots;
  private final Callers callers;
  private final Locations locations;
  private final FileInputs files;
  private final ClassLoader system = ClassLoader.getSystemClassLoader();
  private final String modulePath = System.getProperty("jdk.module.path", "");

  private final Map<String, Boolean> served = new ConcurrentHashMap<>();

  /** Their slots. Formatting dates asks for the same few bundles millions of times. */
  private final Map<String, Integer> bundles = new ConcurrentHashMap<>();

  private String classPath;
  private Set<Path> entries;

  ResourceInputs(Slots slots, Callers callers, Locations locations, FileInputs files) {
    this.slots = slots;
    this.callers = callers;
    this.locations = locations;
    this.files = files;
  }

  /** The JDK caches bundles, so only their first user looks up any resource. */
  void lookUpBundle(String name) {
    if (name == null) {
      return;
    }
    Integer slot = bundles.get(name);
    if (slot == null) {
      slot = slots.of("bundle", name, null, null);
      bundles.put(name, slot);
    }
    Slots.hit(slot);
  }

  void lookUp(String kind, String name, URLClassLoader loader) throws UnsupportedEncodingException {
    // The JDK's own loaders were asked through ClassLoader.
    if (name == null || loader == system || loader != null && loader == system.getParent()) {
      return;
    }
    Asker asker = callers.ofRead(Need.RESOURCE, name);
    if (asker == Asker.NOBODY) {
      return;
    }
    String relative = name.startsWith("/") ? name.substring(1) : name;
    Slots.hit(slots.of(kind, relative, null, asker.reader));
    URL[] roots = loader == null ? null : loader.getURLs();
    for (int i = 0; roots != null && i < roots.length; i++) {
      String root = offClassPath(roots[i]);
      if (root != null) {
        files.read(
            roots[i].getPath().endsWith("/") ? root + File.separator + relative : root, asker);
      }
    }
  }

  void lookUpInModule(String name, String module) throws UnsupportedEncodingException {
    if (module == null || !module.startsWith("java.") && !module.startsWith("jdk.")) {
      lookUp("resource", name, null);
    }
  }

  /** On the module path, descriptors name the providers of services. */
  void lookUpServices() throws UnsupportedEncodingException {
    if (!modulePath.isEmpty()) {
      lookUp("resources", "module-info.class", null);
    }
  }

  /** The handler of {@code jar:} URLs keeps jars open, so each connection counts. */
  void connect(JarURLConnection connection) throws IOException {
    String jar = offClassPath(connection.getJarFileURL());
    if (jar != null && !isServed(connection)) {
      files.read(jar, callers.of(Need.RESOURCE));
    }
  }

  /** The class path also has the jars that a manifest names, and those of agents. */
  private boolean isServed(JarURLConnection connection) throws IOException {
    String jar = connection.getJarFileURL().toString();
    if (!served.containsKey(jar) && connection.getEntryName() != null) {
      boolean found = false;
      for (URL url : Collections.list(system.getResources(connection.getEntryName()))) {
        found |= url.getPath().startsWith(jar + "!/");
      }
      served.put(jar, found);
    }
    return served.getOrDefault(jar, false);
  }

  private String offClassPath(URL url) throws UnsupportedEncodingException {
    if (url == null || !"file".equals(url.getProtocol())) {
      return null;
    }
    String name;
    try {
      name = URLDecoder.decode(url.getPath().replace("+", "%2B"), "UTF-8");
    } catch (IllegalArgumentException notEncoded) {
      name = url.getPath();
    }
    boolean hasDrive = File.separatorChar == '\\' && name.startsWith(":", 2);
    name = locations.of(hasDrive ? name.substring(1) : name);
    Path path = name == null ? null : locations.normal(name);
    if (path == null) {
      return null;
    }
    Set<Path> known = entries();
    return known.contains(path) || isInModuleFolder(path) ? null : path.toString();
  }

  private boolean isInModuleFolder(Path path) {
    return path.getParent() != null && split(modulePath).contains(path.getParent());
  }

  /** Build tools set the property once they have started, to the class path of the tests. */
  private Set<Path> entries() {
    String now = System.getProperty("java.class.path", "");
    synchronized (this) {
      if (now.equals(classPath)) {
        return entries;
      }
    }
    Set<Path> parsed = split(now + File.pathSeparator + modulePath);
    synchronized (this) {
      classPath = now;
      entries = parsed;
    }
    return parsed;
  }

  private Set<Path> split(String searchPath) {
    Set<Path> paths = new HashSet<>();
    for (String entry : searchPath.split(File.pathSeparator)) {
      String name = entry.isEmpty() ? null : locations.of(entry);
      if (name != null) {
        paths.add(locations.normal(name));
      }
    }
    return paths;
  }
}
