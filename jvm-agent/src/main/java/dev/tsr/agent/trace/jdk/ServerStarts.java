package dev.tsr.agent.trace.jdk;

import static java.util.Collections.singletonList;

import dev.tsr.agent.trace.Trace;

/** Notes when a library starts a server of its own in this JVM, and when that stops. */
final class ServerStarts implements Watcher {
  private final Trace trace;
  private final Callers callers;

  ServerStarts(Trace trace, Callers callers) {
    this.trace = trace;
    this.callers = callers;
  }

  @Override
  public boolean ignores(Signal signal, Object subject) {
    return subject == null;
  }

  @Override
  public void hear(Signal signal, Object server, Object detail, Object context) {
    if (signal == Signal.SERVER_STOPPED) {
      trace.servers.stopped(server);
      return;
    }
    int[] libraries = signal.topic == Signal.Topic.SERVERS ? callers.chains.serving() : new int[0];
    if (libraries.length == 0) {
      return;
    }
    if (signal == Signal.SERVER_STARTED) {
      trace.servers.started(server, libraries);
      return;
    }
    String holder = Stack.classIn("<clinit>", singletonList(""));
    if (holder != null) {
      trace.servers.heldBy(holder, libraries);
    }
  }
}
