package dev.tsr.bridge.scan;

import java.io.Closeable;
import java.io.DataInputStream;
import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** A folder or a jar on the class path. Many threads may read it at once. */
abstract class Entry implements Closeable {
  static Entry open(Path path) throws IOException {
    return Files.isRegularFile(path) ? new Jar(path) : new Folder(path);
  }

  /** The paths of its files, with {@code /} between folders. */
  abstract List<String> paths() throws IOException;

  abstract byte[] read(String path) throws IOException;

  @Override
  public void close() throws IOException {}

  private static final class Jar extends Entry {
    private final ZipFile zip;

    Jar(Path path) throws IOException {
      zip = new ZipFile(path.toFile());
    }

    @Override
    List<String> paths() {
      List<String> paths = new ArrayList<>();
      for (ZipEntry file : Collections.list(zip.entries())) {
        if (!file.isDirectory()) {
          paths.add(file.getName());
        }
      }
      return paths;
    }

    @Override
    byte[] read(String path) throws IOException {
      ZipEntry file = zip.getEntry(path);
      byte[] bytes = new byte[(int) file.getSize()];
      try (DataInputStream in = new DataInputStream(zip.getInputStream(file))) {
        in.readFully(bytes);
      }
      return bytes;
    }

    @Override
    public void close() throws IOException {
      zip.close();
    }
  }

  private static final class Folder extends Entry {
    private final Path root;

    Folder(Path root) {
      this.root = root.toAbsolutePath();
    }

    @Override
    List<String> paths() throws IOException {
      List<String> paths = new ArrayList<>();
      if (!Files.exists(root)) {
        return paths;
      }
      int prefix = root.resolve("x").toString().length() - 1;
      Files.walkFileTree(
          root,
          EnumSet.of(FileVisitOption.FOLLOW_LINKS),
          Integer.MAX_VALUE,
          new SimpleFileVisitor<Path>() {
            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
              if (attributes.isRegularFile()) {
                paths.add(file.toString().substring(prefix).replace(File.separatorChar, '/'));
              }
              return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException e) throws IOException {
              if (e instanceof FileSystemLoopException) {
                return FileVisitResult.CONTINUE;
              }
              throw e;
            }
          });
      return paths;
    }

    @Override
    byte[] read(String path) throws IOException {
      // Far less code runs here than in Files.readAllBytes, which tells in a cold JVM.
      try (RandomAccessFile file = new RandomAccessFile(new File(root.toFile(), path), "r")) {
        byte[] bytes = new byte[(int) file.length()];
        file.readFully(bytes);
        return bytes;
      }
    }
  }
}
