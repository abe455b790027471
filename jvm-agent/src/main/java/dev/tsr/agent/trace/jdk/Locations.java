package dev.tsr.agent.trace.jdk;

import java.io.File;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;

/**
 * Names files. It makes no {@code File} and calls neither {@code Files} nor {@code Paths}, since a
 * test may have mocked those.
 */
final class Locations {
  private final FileSystem disk = FileSystems.getDefault();
  private final String workingFolder = new File("").getAbsolutePath();
  private final String[] ignored;

  Locations(File traceFolder) throws IOException {
    String jdk = System.getProperty("java.home");
    // Linux distributions link the JDK's settings to /etc, and the JDK follows the links.
    String folder = new File(jdk, "conf").exists() ? "conf" : "lib";
    String settings = new File(jdk, folder + "/net.properties").getCanonicalFile().getParent();
    ignored = new String[] {jdk, settings, traceFolder.getPath(), "/proc", "/sys", "/dev"};
  }

  /** The absolute name of a String, File or Path, or null if it can be no input. */
  String of(Object file) {
    String name = null;
    if (file instanceof String) {
      name = (String) file;
    } else if (file instanceof File) {
      name = ((File) file).getPath();
    } else if (file instanceof Path
        && file.getClass().getClassLoader() == null
        && ((Path) file).getFileSystem() == disk) {
      name = file.toString();
    }
    name = name == null ? null : absolute(name);
    return name == null || isIgnored(name) ? null : name;
  }

  /** The name without {@code .} and {@code ..}, or null if no file can have it. */
  Path normal(String name) {
    Path path = path(name);
    return path == null ? null : path.normalize();
  }

  /** Null if no file can have the name. */
  Path path(String name) {
    try {
      return disk.getPath(name);
    } catch (InvalidPathException invalid) {
      return null;
    }
  }

  private String absolute(String name) {
    if (name.isEmpty()) {
      return workingFolder;
    }
    if (File.separatorChar == '/') {
      return name.charAt(0) == '/' ? name : workingFolder + '/' + name;
    }
    Path path = path(name);
    return path == null ? null : path.toAbsolutePath().toString();
  }

  private boolean isIgnored(String name) {
    for (String folder : ignored) {
      if (name.startsWith(folder)
          && (name.length() == folder.length()
              || name.startsWith(File.separator, folder.length()))) {
        return true;
      }
    }
    return false;
  }
}
