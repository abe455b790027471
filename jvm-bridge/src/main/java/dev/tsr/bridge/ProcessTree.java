package dev.tsr.bridge;

import java.io.IOException;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * A process and those that it starts, which all end when this is closed or the build is stopped.
 * Java 8 cannot list the latter, hence the reflection; there only the process itself is ended.
 */
final class ProcessTree implements AutoCloseable {
  private final Process process;
  private final Thread onShutdown = new Thread(this::end);

  /** Noted while they live, since a process whose parent has ended is nobody's descendant. */
  private final Set<Object> descendants = ConcurrentHashMap.newKeySet();

  ProcessTree(Process process) throws IOException {
    this.process = process;
    Runtime.getRuntime().addShutdownHook(onShutdown);
    // A program that asks a question gets the end of its input, and does not wait for ever.
    process.getOutputStream().close();
  }

  /** Returns whether the process has ended. */
  boolean waitFor(long millis) throws InterruptedException {
    noteDescendants();
    return process.waitFor(millis, TimeUnit.MILLISECONDS);
  }

  int exitValue() {
    return process.exitValue();
  }

  @Override
  public void close() {
    end();
    try {
      Runtime.getRuntime().removeShutdownHook(onShutdown);
    } catch (IllegalStateException e) {
      // The build is being stopped, and the hook has done the same.
    }
  }

  private void end() {
    noteDescendants();
    process.destroyForcibly();
    descendants.forEach(ProcessTree::destroy);
  }

  private void noteDescendants() {
    try {
      ((Stream<?>) Process.class.getMethod("descendants").invoke(process))
          .forEach(descendants::add);
    } catch (ReflectiveOperationException e) {
      // Java 8.
    }
  }

  /** A handle knows when its process started, so it never ends another that has the same id. */
  private static void destroy(Object handle) {
    try {
      Class.forName("java.lang.ProcessHandle").getMethod("destroyForcibly").invoke(handle);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }
}
