package dev.tsr.agent.trace.jdk;

import java.io.File;
import java.io.UnsupportedEncodingException;
import java.net.URL;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Knows the test JVM's class path and module path, and the project's packages. */
final class SearchPath {
  private static final String CLASS = ".class";

  private final Locations locations;
  private final Set<String> packages = new HashSet<>();
  private final String modulePath = System.getProperty("jdk.module.path", "");

  /** The folders that such lookups have gone to, as they were spelt. */
  private final Set<String> ofLibraryPackages = ConcurrentHashMap.newKeySet();

  private String classPath;
  private Set<Path> entries;

  SearchPath(Locations locations, Set<String> classes) {
    this.locations = locations;
    for (String name : classes) {
      packages.add(name.substring(0, Math.max(0, name.lastIndexOf('/'))));
    }
  }

  boolean hasModules() {
    return !modulePath.isEmpty();
  }

  /** Loaders look for every library's classes in the project's folders first. */
  boolean isLookupOfLibraryClass(String name) {
    if (!name.endsWith(CLASS)) {
      return false;
    }
    String folder =
        name.substring(
            0, Math.max(name.lastIndexOf('/'), name.lastIndexOf(File.separatorChar)) + 1);
    if (ofLibraryPackages.contains(folder)) {
      return true;
    }
    boolean isOfLibrary = isInLibraryPackage(name);
    if (isOfLibrary) {
      ofLibraryPackages.add(folder);
    }
    return isOfLibrary;
  }

  private boolean isInLibraryPackage(String name) {
    Path file = locations.normal(name);
    Path folder = file == null ? null : file.getParent();
    Path root = folder == null ? null : entryAround(folder);
    return root != null
        && !packages.contains(root.relativize(folder).toString().replace('\\', '/'));
  }

  /** The innermost. A walk up from the folder would take the square of a long name's length. */
  private Path entryAround(Path folder) {
    Path root = null;
    for (Path entry : entries()) {
      if (entry != null && folder.startsWith(entry) && (root == null || entry.startsWith(root))) {
        root = entry;
      }
    }
    return root;
  }

  /** The file or folder that a URL names, or null if it names none or one on the paths. */
  String offPath(URL url) throws UnsupportedEncodingException {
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
    return offPath(hasDrive ? name.substring(1) : name);
  }

  String offPath(String file) {
    Path path = normal(file);
    if (path == null || entries().contains(path)) {
      return null;
    }
    return path.getParent() != null && split(modulePath).contains(path.getParent())
        ? null
        : path.toString();
  }

  String absolute(String file) {
    return locations.of(file);
  }

  private Path normal(String file) {
    String name = file.isEmpty() ? null : locations.of(file);
    return name == null ? null : locations.normal(name);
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
      paths.add(normal(entry));
    }
    return paths;
  }
}
