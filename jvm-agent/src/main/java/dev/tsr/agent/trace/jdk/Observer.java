package dev.tsr.agent.trace.jdk;

import dev.tsr.agent.trace.Trace;
import dev.tsr.agent.trace.boot.TsrHooks;
import java.io.IOException;

/** Passes each {@link Signal} on. It ignores those that it causes, and lets no failure out. */
final class Observer extends TsrHooks implements Runnable {
  private static final Signal[] SIGNALS = Signal.values();

  private final ThreadLocal<boolean[]> observing = new ThreadLocal<>();
  private final Trace trace;

  /** In the order of the topics. */
  private final Watcher[] watchers;

  Observer(Trace trace, Libraries libraries) throws IOException, ReflectiveOperationException {
    this.trace = trace;
    Callers callers = new Callers(trace, libraries);
    Locations locations = new Locations();
    SearchPath searchPath = new SearchPath(locations, trace.classes);
    FileInputs files = new FileInputs(trace, callers, locations, searchPath);
    Served served = new Served(trace, callers);
    Drivers drivers = new Drivers(trace, callers);
    trace.libraries.onTouch(drivers);
    watchers =
        new Watcher[] {
          files,
          new ResourceInputs(trace.slots, callers, searchPath, files),
          new SettingInputs(trace, callers),
          new Outside(trace, callers),
          new Reflections(trace, callers, served),
          served,
          new LibraryCalls(trace, callers),
          drivers,
          new Scans(trace, callers),
          new ServerStarts(trace, callers)
        };
    // Loads what the dispatch needs, which a hook must not have to.
    for (Watcher watcher : watchers) {
      watcher.hear(Signal.SECURITY_MANAGER, null, null, null);
    }
    observe(Signal.METHODS.ordinal(), Object.class, null, null);
  }

  void start() {
    TsrHooks.start(this);
    trace.libraries.onCall(this);
  }

  @Override
  public void run() {
    observe(Signal.LIBRARY_ENTERED.ordinal(), null, null, null);
  }

  @Override
  protected boolean isObserving() {
    boolean[] inside = observing.get();
    return inside != null && inside[0];
  }

  @Override
  protected void observe(int number, Object subject, Object detail, Object context) {
    Signal signal = SIGNALS[number];
    Watcher watcher = watchers[signal.topic.ordinal()];
    if (watcher.ignores(signal, subject)) {
      return;
    }
    boolean[] inside = observing.get();
    if (inside == null) {
      inside = new boolean[1];
      observing.set(inside);
    } else if (inside[0]) {
      return;
    }
    inside[0] = true;
    try {
      watcher.hear(signal, subject, detail, context);
    } catch (StackOverflowError overflow) {
      // The test's own recursion, which could as well have ended in the JDK's next call.
      throw overflow;
    } catch (Throwable failure) {
      trace.problem("a call of the JDK could not be noted: " + failure);
    } finally {
      inside[0] = false;
    }
  }
}
