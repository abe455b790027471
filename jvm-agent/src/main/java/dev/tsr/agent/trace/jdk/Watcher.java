package dev.tsr.agent.trace.jdk;

import java.io.IOException;

/** Turns the signals of one topic into slots and events. */
interface Watcher {
  /** Whether a signal is surely of no interest. Hot code asks this, and it calls nothing hooked. */
  boolean ignores(Signal signal, Object subject);

  /** Passes over the signals of other topics. */
  void hear(Signal signal, Object subject, Object detail, Object context)
      throws IOException, ReflectiveOperationException;
}
