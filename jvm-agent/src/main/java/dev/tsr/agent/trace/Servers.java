package dev.tsr.agent.trace;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;

/**
 * The servers that libraries run in this JVM, such as brokers. What they keep is out of sight, so a
 * stretch uses a server if it enters that server's library.
 */
public final class Servers {
  private final Trace trace;
  private final List<Server> servers = new ArrayList<>();
  private int count;

  Servers(Trace trace) {
    this.trace = trace;
  }

  /** {@code handle} is what will be {@link #stopped}. */
  public synchronized void started(Object handle, int[] libraries) {
    servers.add(new Server(handle, null, libraries));
  }

  /** A class's initialiser has made a server that keeps its state when it is started again. */
  public synchronized void heldBy(String className, int[] libraries) {
    servers.add(new Server(null, className, libraries));
  }

  public synchronized void stopped(Object handle) {
    for (Server server : servers) {
      server.isStopped |= server.handle == handle;
    }
    // Nothing passes between tests through a server that lived within one stretch.
    servers.removeIf(server -> server.isStopped && !server.hasLasted);
  }

  /**
   * Ends the stretch that began at {@code start}. A broker works in the background of any test, so
   * one of a context counts only for the classes that have a context.
   */
  synchronized void endStretch(Moment start, boolean isOfClass, boolean hasContext) {
    if (servers.isEmpty()) {
      return;
    }
    int[] hit = start.slotsSince();
    Arrays.sort(hit);
    for (Server server : servers) {
      boolean counts = isOfClass && !server.isOver && (hasContext || !server.isOfContext);
      for (int library : server.libraries) {
        if (counts && Arrays.binarySearch(hit, library) >= 0) {
          Slots.hit(server.slot());
        }
      }
      server.hasLasted = true;
      server.isOver = server.isStopped;
    }
  }

  /** Notes the servers that began and ended with this class. */
  synchronized void classEnded(ClassScope scope) {
    for (Iterator<Server> all = servers.iterator(); all.hasNext(); ) {
      Server server = all.next();
      boolean isItsOwn =
          scope.name.equals(server.holder)
              || server.isOver && server.startedAt - scope.start.nanos > 0;
      if (isItsOwn) {
        trace.add(new Event("confined").with("number", server.number).with("name", scope.name));
      }
      if (isItsOwn || server.isOver) {
        all.remove();
      }
    }
  }

  private final class Server {
    final int number = count++;
    final long startedAt = System.nanoTime();
    final boolean isOfContext = trace.startingContexts.get() > 0;
    final Object handle;
    final String holder;
    final int[] libraries;
    boolean hasLasted;
    boolean isStopped;

    /** Whether the stretch in which it stopped has ended. */
    boolean isOver;

    Server(Object handle, String holder, int[] libraries) {
      this.handle = handle;
      this.holder = holder;
      this.libraries = libraries;
    }

    int slot() {
      return trace.slots.of(
          "server", Integer.toString(number), Integer.toString(libraries[0]), null);
    }
  }
}
