package dev.tsr.agent.trace;

import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;

/** This JVM's file of events. Adding one waits for no disk and loads no class. */
final class TraceFile {
  private static final int FORMAT = 3;

  private final StringBuilder pending = new StringBuilder();

  // A stream, since a channel would close when a test leaves its thread interrupted.
  private final OutputStream out;
  private boolean hasEnded;
  private boolean isBroken;

  /** Makes the file at once, so that a JVM that dies leaves one without an end. */
  TraceFile(File folder) throws IOException {
    try {
      out = new FileOutputStream(create(folder));
    } catch (IOException failure) {
      throw new IOException("it cannot write a trace in " + folder + ": " + failure, failure);
    }
    add(new Event("start").with("format", FORMAT));
    flush();
  }

  /** {@code File.createTempFile} would start the security providers, which is slow. */
  private static File create(File folder) throws IOException {
    folder.mkdirs();
    while (true) {
      File file = new File(folder, "jvm" + Long.toHexString(System.nanoTime()) + ".jsonl");
      if (file.createNewFile()) {
        return file;
      }
    }
  }

  void add(Event event) {
    String line = event.line();
    synchronized (pending) {
      if (!hasEnded) {
        pending.append(line);
      }
    }
  }

  /** Takes no event after {@code last}, which may be null. */
  void end(Event last) {
    synchronized (pending) {
      if (last != null) {
        add(last);
      }
      hasEnded = true;
    }
  }

  void resume() {
    synchronized (pending) {
      hasEnded = false;
    }
  }

  /** After a failure nothing is written, since later lines may need those that were lost. */
  synchronized void flush() throws IOException {
    String lines;
    synchronized (pending) {
      lines = pending.toString();
      pending.setLength(0);
    }
    if (!isBroken && !lines.isEmpty()) {
      isBroken = true;
      out.write(lines.getBytes(StandardCharsets.UTF_8));
      isBroken = false;
    }
  }
}
