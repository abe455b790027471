package dev.tsr.agent.trace.jdk;

import java.io.File;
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

  /** The absolute name of a String, File or Path, or null if it is of no file on disk. */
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
    return name == null ? null : absolute(name);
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
}
