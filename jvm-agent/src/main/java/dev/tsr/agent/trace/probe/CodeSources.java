package dev.tsr.agent.trace.probe;

import dev.tsr.agent.trace.Event;
import dev.tsr.agent.trace.Trace;
import java.io.File;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.security.CodeSource;
import java.security.ProtectionDomain;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Reports each jar and folder that a class is defined from, but for the JDK's. */
final class CodeSources {
  private static final String FILE = "file:";

  private final Trace trace;
  private final String jdk = System.getProperty("java.home") + File.separator;
  private final Set<String> locations = ConcurrentHashMap.newKeySet();
  private final Set<String> paths = ConcurrentHashMap.newKeySet();

  CodeSources(Trace trace) {
    this.trace = trace;
  }

  void note(ProtectionDomain domain) {
    CodeSource source = domain == null ? null : domain.getCodeSource();
    URL location = source == null ? null : source.getLocation();
    if (location == null || location.getPath() == null || !locations.add(location.getPath())) {
      return;
    }
    String path = path(location);
    if (path != null && !path.startsWith(jdk) && paths.add(path)) {
      trace.add(new Event("jar").with("name", path));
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
