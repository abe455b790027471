package dev.tsr.bridge.scan;

import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.jacoco.core.internal.instr.InstrSupport;
import org.objectweb.asm.ClassReader;

/** Asks JaCoCo what each probe of a class path's classes covers, for the engine's {@code scan}. */
public final class Scanner {
  private static final int FILES_PER_THREAD = 250;

  private Scanner() {}

  /** Writes a list of classes for each of {@code entries}. A missing folder or jar has none. */
  public static void scan(List<Path> entries, Path out) throws IOException {
    Path folder = out.toAbsolutePath().getParent();
    if (!Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
    try (JsonWriter json = new JsonWriter(Files.newBufferedWriter(out))) {
      json.beginArray();
      for (Path path : entries) {
        try (Entry entry = Entry.open(path)) {
          List<String> paths = new ArrayList<>(new TreeSet<>(entry.paths()));
          paths.removeIf(file -> !file.endsWith(".class"));
          json.beginArray();
          for (String type : scanFiles(entry, paths)) {
            if (type != null) {
              json.jsonValue(type);
            }
          }
          json.endArray();
        } catch (IOException e) {
          throw new IOException(
              "cannot read " + path + " (" + e.getMessage() + "); clean and build again", e);
        }
      }
      json.endArray();
    }
  }

  /** Uses threads of its own and waits for their end, so that a daemon is left with none. */
  private static String[] scanFiles(Entry entry, List<String> paths) throws IOException {
    String[] files = new String[paths.size()];
    AtomicInteger next = new AtomicInteger();
    AtomicReference<Throwable> failure = new AtomicReference<>();
    Runnable work =
        () -> {
          try {
            for (int i = next.getAndIncrement(); i < files.length; i = next.getAndIncrement()) {
              files[i] = describe(entry, paths.get(i));
            }
          } catch (IOException | RuntimeException | Error e) {
            failure.compareAndSet(null, e);
            next.set(files.length);
          }
        };
    int cores = Runtime.getRuntime().availableProcessors();
    List<Thread> helpers = new ArrayList<>();
    while (helpers.size() + 1 < Math.min(cores, files.length / FILES_PER_THREAD)) {
      Thread helper = new Thread(work, "tsr-scan");
      helper.start();
      helpers.add(helper);
    }
    work.run();
    try {
      for (Thread helper : helpers) {
        helper.join();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted");
    }
    if (failure.get() != null) {
      throw new IOException(failure.get().getMessage(), failure.get());
    }
    return files;
  }

  /** The class as JSON, or null if the file is none that the JVM would load from this path. */
  private static String describe(Entry entry, String path) throws IOException {
    byte[] bytes = entry.read(path);
    ClassReader reader;
    try {
      reader = InstrSupport.classReaderFor(bytes);
      if (!isLoadable(path, reader.getClassName())) {
        return null;
      }
    } catch (RuntimeException unparsable) {
      return null;
    }
    try {
      StringWriter text = new StringWriter();
      new ProbeMap(bytes, reader).write(new JsonWriter(text));
      return text.toString();
    } catch (RuntimeException e) {
      // Going on without its probes would drop the tests that alone cover this class.
      throw new IOException("JaCoCo cannot analyse " + path + ": " + e.getMessage(), e);
    }
  }

  /** A class file in the wrong folder is a test's data, and a module descriptor is no class. */
  private static boolean isLoadable(String path, String name) {
    return path.replaceFirst("^META-INF/versions/[^/]+/", "").equals(name + ".class")
        && !name.equals("module-info");
  }
}
