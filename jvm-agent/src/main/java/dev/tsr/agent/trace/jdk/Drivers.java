package dev.tsr.agent.trace.jdk;

import dev.tsr.agent.trace.Event;
import dev.tsr.agent.trace.LibraryUse;
import dev.tsr.agent.trace.Slots;
import dev.tsr.agent.trace.Trace;
import java.util.function.IntConsumer;

/**
 * {@code DriverManager} loads every JDBC driver, and offers each one every URL. This notes which
 * libraries do more than that.
 */
final class Drivers implements Watcher, IntConsumer {
  private final Trace trace;
  private final Callers callers;
  private final boolean[] isUsed;

  Drivers(Trace trace, Callers callers) {
    this.trace = trace;
    this.callers = callers;
    isUsed = new boolean[trace.libraries.paths.size() + 1];
    isUsed[LibraryUse.NONE] = true;
  }

  /** Hears of each {@link LibraryUse#touch}. */
  @Override
  public void accept(int library) {
    if (!isUsed[library] && !callers.chains.isPollingOrAlone(library)) {
      used(library);
    }
  }

  @Override
  public boolean ignores(Signal signal, Object subject) {
    return false;
  }

  @Override
  public void hear(Signal signal, Object subject, Object detail, Object context) {
    if (signal == Signal.DRIVER_REGISTERED && subject != null) {
      trace.add(new Event("driver").with("number", callers.libraryClasses.get(subject.getClass())));
    } else if (signal == Signal.DRIVERS_LISTED) {
      Slots.hit(trace.slots.of("drivers", "", null, null));
    } else if (signal == Signal.DRIVERS_POLLED || signal == Signal.DRIVER_SOUGHT) {
      String poll = poll(signal, subject);
      Slots.hit(trace.slots.of("drivers", poll, null, null));
      trace.add(new Event("polled").with("name", poll));
    } else if (signal == Signal.DRIVER_ANSWERED || signal == Signal.DRIVER_FOUND) {
      used(callers.libraryClasses.get(subject.getClass()));
      trace.add(new Event("answered").with("name", poll(signal, detail)));
    }
  }

  private void used(int library) {
    if (!isUsed[library]) {
      isUsed[library] = true;
      trace.add(new Event("used").with("number", library));
    }
  }

  /** A driver may decline to connect, and yet claim the URL. */
  private static String poll(Signal signal, Object url) {
    boolean isSearch = signal == Signal.DRIVER_SOUGHT || signal == Signal.DRIVER_FOUND;
    return isSearch ? "a driver for " + scheme(url) : scheme(url);
  }

  /** Such as {@code jdbc:h2}. The rest may hold a password. */
  private static String scheme(Object url) {
    String text = String.valueOf(url);
    int end = text.startsWith("jdbc:") ? text.indexOf(':', "jdbc:".length()) : -1;
    return end < 0 ? "jdbc" : text.substring(0, end);
  }
}
