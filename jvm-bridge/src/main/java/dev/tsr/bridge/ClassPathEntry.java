package dev.tsr.bridge;

import java.io.File;

/** A folder or jar on the test class path, and whose it is. */
public final class ClassPathEntry {
  private final String path;
  private final String role;
  private final String id;
  private final String version;

  private ClassPathEntry(File file, String role, String id, String version) {
    this.path = file.getAbsolutePath();
    this.role = role;
    this.id = id;
    this.version = version;
  }

  /** The module's own classes or resources. */
  public static ClassPathEntry main(File file) {
    return new ClassPathEntry(file, "main", null, null);
  }

  /** The module's test classes or test resources. */
  public static ClassPathEntry test(File file) {
    return new ClassPathEntry(file, "test", null, null);
  }

  /** The output of another module of the same build. */
  public static ClassPathEntry sibling(File file) {
    return new ClassPathEntry(file, "sibling", null, null);
  }

  /**
   * An outside dependency. Its id is {@code group:artifact[:classifier]}; a plain file has neither
   * id nor version, and is then known by its name and content.
   */
  public static ClassPathEntry dependency(File file, String id, String version) {
    return new ClassPathEntry(file, "dependency", id, version);
  }
}
