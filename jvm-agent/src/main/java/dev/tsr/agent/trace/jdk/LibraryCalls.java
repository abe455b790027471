package dev.tsr.agent.trace.jdk;

import dev.tsr.agent.trace.Event;
import dev.tsr.agent.trace.Trace;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Notes which library calls into which, since the caller may keep the answer. */
final class LibraryCalls implements Watcher {
  private final Trace trace;
  private final Callers callers;
  private final Set<Integer> known = ConcurrentHashMap.newKeySet();

  LibraryCalls(Trace trace, Callers callers) {
    this.trace = trace;
    this.callers = callers;
  }

  @Override
  public boolean ignores(Signal signal, Object subject) {
    return false;
  }

  @Override
  public void hear(Signal signal, Object subject, Object detail, Object context) {
    int[] chain = signal == Signal.LIBRARY_ENTERED ? callers.chains.libraries() : new int[0];
    for (int i = 1; i < chain.length; i++) {
      if (known.add(chain[i] << Short.SIZE | chain[i - 1])) {
        trace.add(new Event("calls").with("number", chain[i]).with("called", chain[i - 1]));
      }
    }
  }
}
