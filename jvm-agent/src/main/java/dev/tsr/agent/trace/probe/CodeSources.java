package dev.tsr.agent.trace.probe;

import dev.tsr.agent.trace.Event;
import dev.tsr.agent.trace.Trace;
import dev.tsr.agent.trace.jdk.ToolLoaders;
import java.io.File;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.security.CodeSource;
import java.security.ProtectionDomain;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Reports each jar and folder that a class is defined from. */
final class CodeSources {
  private static final String FILE = "file:";

  private final Trace trace;
  private final Set<String> ofTools = ConcurrentHashMap.newKeySet();
  private final Set<String> ofOthers = ConcurrentHashMap.newKeySet();

  CodeSources(Trace trace) {
    this.trace = trace;
    // Loads the class, which a transformer must not have to.
    ToolLoaders.includes(null);
  }

  void note(ProtectionDomain domain) {
    CodeSource source = domain == null ? null : domain.getCodeSource();
    URL location = source == null ? null : source.getLocation();
    if (location == null || location.getPath() == null) {
      return;
    }
    ClassLoader loader = domain.getClassLoader();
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
