package dev.tsr.agent.trace.jdk;

import dev.tsr.agent.trace.Event;
import dev.tsr.agent.trace.Trace;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ReadableByteChannel;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.spi.FileSystemProvider;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.zip.CRC32;

/** Writes the {@code before} events: what each path was until this JVM changed it. */
final class Originals {
  enum Change {
    REPLACES_CONTENT,
    /** What the file held can still be read afterwards. */
    KEEPS_CONTENT,
    CREATED
  }

  private final Trace trace;
  private final Locations locations;
  private final Set<Path> read = ConcurrentHashMap.newKeySet();

  /** For each changed path, whether it was absent. */
  private final Map<Path, Boolean> changed = new ConcurrentHashMap<>();

  Originals(Trace trace, Locations locations) {
    this.trace = trace;
    this.locations = locations;
    // Loads the class, which a hook must not have to.
    Change.values();
  }

  void read(String name) {
    Path path = locations.normal(name);
    if (path != null) {
      read.add(path);
    }
  }

  boolean exists(String name) {
    Path path = locations.path(name);
    return path != null && attributes(path) != null;
  }

  /** Called before each change, or just after it if that is {@link Change#CREATED}. */
  void change(String name, Change change) {
    Path key = locations.normal(name);
    if (key == null || changed.containsKey(key)) {
      return;
    }
    boolean matters = change == Change.KEEPS_CONTENT || read.contains(key);
    boolean isInNewFolder = isInNewFolder(key);
    // No lock: of two threads, the one that ends first has looked before either writes.
    Path path = locations.path(name);
    BasicFileAttributes found = change == Change.CREATED || isInNewFolder ? null : attributes(path);
    boolean isFile = found != null && found.isRegularFile();
    Event event =
        new Event("before")
            .with("name", name)
            .with("state", found == null ? "absent" : found.isDirectory() ? "folder" : "file")
            .with("crc", isFile ? crc(path) : 0)
            .with("size", isFile ? found.size() : 0)
            .with("number", mode(found))
            .with("read", matters);
    if (changed.putIfAbsent(key, found == null) == null && (matters || !isInNewFolder)) {
      trace.add(event);
    }
  }

  /** The nine permission bits beneath a bit that says that they are known, or 0. */
  private static int mode(BasicFileAttributes attributes) {
    if (!(attributes instanceof PosixFileAttributes)) {
      return 0;
    }
    int mode = 1 << 9;
    for (PosixFilePermission permission : ((PosixFileAttributes) attributes).permissions()) {
      mode |= 1 << (8 - permission.ordinal());
    }
    return mode;
  }

  private boolean isInNewFolder(Path path) {
    for (Path folder = path.getParent(); folder != null; folder = folder.getParent()) {
      if (Boolean.TRUE.equals(changed.get(folder))) {
        return true;
      }
    }
    return false;
  }

  private static BasicFileAttributes attributes(Path path) {
    try {
      Class<? extends BasicFileAttributes> kind =
          File.separatorChar == '/' ? PosixFileAttributes.class : BasicFileAttributes.class;
      return path.getFileSystem().provider().readAttributes(path, kind);
    } catch (IOException absent) {
      return null;
    }
  }

  /** Gives 0 for a file that cannot be read, so that it counts as changed. */
  private static long crc(Path path) {
    FileSystemProvider disk = path.getFileSystem().provider();
    // A channel would close at once on a thread that a test left interrupted.
    boolean interrupted = Thread.interrupted();
    try (ReadableByteChannel in = disk.newByteChannel(path, Collections.<OpenOption>emptySet())) {
      CRC32 crc = new CRC32();
      byte[] block = new byte[1 << 14];
      for (int count; (count = in.read(ByteBuffer.wrap(block))) >= 0; ) {
        crc.update(block, 0, count);
      }
      return crc.getValue();
    } catch (IOException unreadable) {
      return 0;
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
