package dev.tsr.it.harness;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** What the POM and {@code cargo xtask test} say is on this machine, through system properties. */
public final class Installed {
  private Installed() {}

  /** The version of tsr under test. */
  public static String version() {
    return required("it.version");
  }

  /** The local Maven repository that holds the plugins. */
  public static Path repository() {
    return path("it.repository");
  }

  /** One path, such as {@code it.gradle}. */
  public static Path path(String property) {
    return Path.of(required(property));
  }

  /** A list of paths, such as {@code it.gradles}, {@code it.mavens} or {@code it.jdks}. */
  public static List<Path> paths(String property) {
    return Stream.of(required(property).split(File.pathSeparator)).map(Path::of).toList();
  }

  private static String required(String property) {
    String value = System.getProperty(property);
    if (value == null) {
      throw new IllegalStateException(
          property + " is not set: run `cargo xtask test`, with --all for the exhaustive tests");
    }
    return value;
  }
}
