package dev.tsr.bridge.jni;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Finds the native library and loads it. */
final class NativeLibrary {
  static final String LIBRARY_PROPERTY = "tsr.native.library";
  private static final String DIR_PROPERTY = "tsr.native.dir";

  private NativeLibrary() {}

  /** Loads the file {@code override}, or the jar's library if that is null, and says which. */
  static String load(String override) {
    try {
      return override == null ? loadBundled(Platform.current()) : loadFile(Paths.get(override));
    } catch (InvalidPathException e) {
      throw new EngineUnavailableException(
          e.getMessage() + "; correct " + LIBRARY_PROPERTY + " or " + DIR_PROPERTY, e);
    } catch (RuntimeException e) {
      // This class is newer than Java 8.
      if (!e.getClass().getName().equals("java.lang.IllegalCallerException")) {
        throw e;
      }
      throw new EngineUnavailableException(
          "this JVM denies native access; add --enable-native-access=ALL-UNNAMED to"
              + " .mvn/jvm.config, or to org.gradle.jvmargs in gradle.properties",
          e);
    }
  }

  private static String loadFile(Path file) {
    try (InputStream library = Files.newInputStream(file)) {
      loadCopy(library);
      return file.toString();
    } catch (IOException | UnsatisfiedLinkError e) {
      throw new EngineUnavailableException(
          "cannot load " + file + " (" + e + "); correct or unset " + LIBRARY_PROPERTY, e);
    }
  }

  static String loadBundled(List<String> platforms) {
    List<String> failures = new ArrayList<>();
    for (String platform : platforms) {
      try (InputStream library = NativeLibrary.class.getResourceAsStream(resource(platform))) {
        if (library != null) {
          loadCopy(library);
          return "the plugin's " + resource(platform);
        }
      } catch (IOException | UnsatisfiedLinkError e) {
        failures.add(platform + ": " + e);
      }
    }
    if (failures.isEmpty()) {
      throw unsupported(platforms.get(0));
    }
    throw new EngineUnavailableException(
        "cannot load the native library from "
            + scratchRoot()
            + " ("
            + String.join("; ", failures)
            + "); if that folder is read-only or mounted noexec, name another with -D"
            + DIR_PROPERTY
            + "=FOLDER");
  }

  private static EngineUnavailableException unsupported(String platform) {
    String held =
        Platform.all().stream()
            .filter(name -> NativeLibrary.class.getResource(resource(name)) != null)
            .collect(Collectors.joining(", "));
    return new EngineUnavailableException(
        "the plugin has no native library for "
            + platform
            + " (it has: "
            + (held.isEmpty() ? "none" : held)
            + "); build one with `cargo build --release -p tsr-jni` and name it with -D"
            + LIBRARY_PROPERTY
            + "=FILE");
  }

  /** A JVM binds a library file to one class loader, and a daemon has many: each gets a copy. */
  private static void loadCopy(InputStream library) throws IOException {
    try (LibraryCopy copy = new LibraryCopy(scratchRoot())) {
      Files.copy(library, copy.file());
      System.load(copy.file().toString());
    }
  }

  private static Path scratchRoot() {
    return Paths.get(System.getProperty(DIR_PROPERTY, System.getProperty("java.io.tmpdir")))
        .toAbsolutePath();
  }

  private static String resource(String platform) {
    return "native/" + platform + "/" + Platform.libraryFile(platform);
  }
}
