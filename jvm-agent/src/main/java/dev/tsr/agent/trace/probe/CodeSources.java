package dev.tsr.agent.trace.probe;

import dev.tsr.agent.trace.Event;
import dev.tsr.agent.trace.LibraryUse;
import dev.tsr.agent.trace.Trace;
import dev.tsr.agent.trace.jdk.ToolLoaders;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.security.CodeSource;
import java.security.ProtectionDomain;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Tells which library a class is defined from, and reports each other jar and folder. */
final class CodeSources {
  /** Stands for a class that came from no file, so that only its name tells what it is. */
  static final int NOWHERE = -1;

  private static final String FILE = "file:";

  private final Trace trace;
  private final Set<String> ofTools = ConcurrentHashMap.newKeySet();
  private final Set<String> ofOthers = ConcurrentHashMap.newKeySet();

  /** By the path of a location. */
  private final Map<String, Integer> libraries = new ConcurrentHashMap<>();

  CodeSources(Trace trace) {
    this.trace = trace;
    // Loads the class, which a transformer must not have to.
    ToolLoaders.includes(null);
  }

  /** The number of the library, {@link LibraryUse#NONE} or {@link #NOWHERE}. */
  int note(ProtectionDomain domain) {
    CodeSource source = domain == null ? null : domain.getCodeSource();
    URL location = source == null ? null : source.getLocation();
    if (location == null || location.getPath() == null) {
      return NOWHERE;
    }
    Integer library = libraries.get(location.getPath());
    if (library == null) {
      library = libraryAt(location);
      libraries.put(location.getPath(), library);
    }
    if (library == LibraryUse.NONE) {
      report(location, domain.getClassLoader());
    }
    return library;
  }

  private int libraryAt(URL location) {
    String path = path(location);
    if (path == null) {
      return location.getProtocol().equals("jrt") ? LibraryUse.NONE : NOWHERE;
    }
    String inside = location.getPath();
    boolean isNested = inside.contains("!/") && inside.indexOf("!/") < inside.length() - 2;
    try {
      return isNested
          ? LibraryUse.NONE
          : 1 + trace.libraries.paths.indexOf(new File(path).getCanonicalPath());
    } catch (IOException | SecurityException unknown) {
      return LibraryUse.NONE;
    }
  }

  private void report(URL location, ClassLoader loader) {
    boolean isTools = ToolLoaders.includes(loader);
    // The hooks see each class file that such a loader takes from a folder.
    boolean isSeen =
        !isTools && loader instanceof URLClassLoader && location.getPath().endsWith("/");
    boolean isNew = !isSeen && (isTools ? ofTools : ofOthers).add(location.getPath());
    String path = isNew ? path(location) : null;
    if (path != null) {
      trace.add(new Event("jar").with("name", path).with("member", isTools ? "tool" : null));
    }
  }

  /** The file that holds a location, which for a nested jar is the outer one; or null. */
  private static String path(URL location) {
    String url = location.toString();
    if (url.startsWith("jar:") && url.contains("!/")) {
      url = url.substring("jar:".length(), url.indexOf("!/"));
    }
    if (!url.startsWith(FILE)) {
      return null;
    }
    try {
      return new File(new URI(url)).getAbsolutePath();
    } catch (URISyntaxException | IllegalArgumentException notEscaped) {
      return new File(url.substring(FILE.length())).getAbsolutePath();
    }
  }
}
