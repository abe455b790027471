package dev.tsr.bridge.jni;

import java.io.File;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;

/**
 * A fresh private folder for one copy of the library, removed once that is loaded. Windows cannot
 * delete a loaded library, so each new copy also sweeps away old ones.
 */
final class LibraryCopy implements AutoCloseable {
  private static final String PREFIX = "tsr-native-";
  private static final String FILE = System.mapLibraryName("tsr_jni");

  /** A younger folder may belong to a build that is just about to load it. */
  private static final long STALE_MILLIS = TimeUnit.HOURS.toMillis(1);

  private final Path folder;

  LibraryCopy(Path root) throws IOException {
    if (!Files.isDirectory(root)) {
      Files.createDirectories(root);
    }
    folder = Files.createTempDirectory(root, PREFIX);
  }

  Path file() {
    return folder.resolve(FILE);
  }

  @Override
  public void close() {
    remove(folder.toFile());
    long stale = System.currentTimeMillis() - STALE_MILLIS;
    try (DirectoryStream<Path> copies =
        Files.newDirectoryStream(folder.getParent(), PREFIX + "*")) {
      for (Path copy : copies) {
        if (Files.isDirectory(copy, LinkOption.NOFOLLOW_LINKS)
            && copy.toFile().lastModified() < stale) {
          remove(copy.toFile());
        }
      }
    } catch (IOException | DirectoryIteratorException ignored) {
      // Left-over copies only cost space.
    }
  }

  /** Leaves alone a library in use, and a folder that holds anything else. */
  private static void remove(File copy) {
    new File(copy, FILE).delete();
    copy.delete();
  }
}
