package dev.tsr.bridge.scan;

import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;

/** Describes the classes and resources of a class path for the engine's {@code scan}. */
public final class Scanner {
  private static final int FILES_PER_THREAD = 250;

  private Scanner() {}

  /**
   * Writes the scan of {@code entries}, which are folders or jars, to {@code out}. A missing entry
   * is empty. With {@code withProbes}, each class also says what its JaCoCo probes cover. A
   * resource whose path ends in one of {@code whole} is given, not hashed.
   */
  public static void scan(List<Path> entries, boolean withProbes, Path out, String... whole)
      throws IOException {
    Path folder = out.toAbsolutePath().getParent();
    if (!Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
    try (JsonWriter json = new JsonWriter(Files.newBufferedWriter(out))) {
      json.beginObject().name("entries").beginArray();
      for (Path path : entries) {
        try (Entry entry = Entry.open(path)) {
          List<String> paths = new ArrayList<>(new TreeSet<>(entry.paths()));
          write(json, paths, scanFiles(entry, paths, withProbes, whole));
        } catch (IOException e) {
          throw new IOException(
              "cannot read " + path + " (" + e.getMessage() + "); clean and build again", e);
        }
      }
      json.endArray().endObject();
    }
  }

  /** Uses threads of its own and waits for their end, so that a daemon is left with none. */
  private static ScannedFile[] scanFiles(
      Entry entry, List<String> paths, boolean withProbes, String[] whole) throws IOException {
    ScannedFile[] files = new ScannedFile[paths.size()];
    AtomicInteger next = new AtomicInteger();
    AtomicReference<Throwable> failure = new AtomicReference<>();
    Runnable work =
        () -> {
          try {
            for (int i = next.getAndIncrement(); i < files.length; i = next.getAndIncrement()) {
              files[i] = ScannedFile.of(entry, paths.get(i), withProbes, whole);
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

  private static void write(JsonWriter json, List<String> paths, ScannedFile[] files)
      throws IOException {
    json.beginObject().name("classes").beginArray();
    for (ScannedFile file : files) {
      if (file.isClass) {
        json.jsonValue(file.text);
      }
    }
    json.endArray().name("resources").beginObject();
    for (int i = 0; i < files.length; i++) {
      if (!files[i].isClass) {
        json.name(paths.get(i)).value(files[i].text);
      }
    }
    json.endObject().endObject();
  }
}
