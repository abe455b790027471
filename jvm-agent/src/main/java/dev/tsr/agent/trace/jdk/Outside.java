package dev.tsr.agent.trace.jdk;

import dev.tsr.agent.trace.Slots;
import dev.tsr.agent.trace.Trace;
import dev.tsr.agent.trace.jdk.Callers.Need;
import java.io.File;
import java.net.DatagramSocket;
import java.net.InetAddress;

/** Notes what reaches beyond this JVM: processes, others' sockets, names and native code. */
final class Outside implements Watcher {
  private final Slots slots;
  private final Callers callers;
  private final Sockets sockets;

  Outside(Trace trace, Callers callers) {
    this.slots = trace.slots;
    this.callers = callers;
    this.sockets = new Sockets(trace, callers);
  }

  @Override
  public boolean ignores(Signal signal, Object subject) {
    return subject == null && signal != Signal.FOREIGN_FUNCTION
        || signal == Signal.USE && !sockets.reachOutside();
  }

  @Override
  public void hear(Signal signal, Object subject, Object detail, Object context)
      throws ReflectiveOperationException {
    switch (signal) {
      case PROCESS:
        note("process", fileName(((String[]) subject)[0]));
        break;
      case CONNECT:
        sockets.connect(subject, detail);
        break;
      case FINISH_CONNECT:
        sockets.finishConnect(subject);
        break;
      case REFUSED:
        sockets.failed((String) subject);
        break;
      case USE:
        sockets.use(subject);
        break;
      case BOUND:
        sockets.bound(subject, detail);
        break;
      case ACCEPTED:
        sockets.accepted(subject, detail);
        break;
      case DATAGRAMS_BOUND:
        sockets.boundForDatagrams(subject);
        break;
      case DATAGRAM:
        sockets.exchange(subject, (DatagramSocket) detail);
        break;
      case LOOKUP:
        lookUp(subject);
        break;
      case LIBRARY:
      case LIBRARY_LOADED:
        load(fileName(subject.toString()), signal == Signal.LIBRARY_LOADED);
        break;
      case FOREIGN_FUNCTION:
        load(callers.direct().getName(), true);
        break;
      case NATIVE_CALL:
        note("call", subject.getClass().getName());
        break;
      default:
        break;
    }
  }

  private void note(String kind, String name) {
    if (callers.of(Need.ACTION) != Asker.NOBODY) {
      Slots.hit(slots.of(kind, name, null, null));
    }
  }

  private void lookUp(Object host) {
    if (host instanceof String) {
      note("lookup", (String) host);
    } else if (!Sockets.isThisMachine((InetAddress) host)) {
      note("lookup", ((InetAddress) host).getHostAddress());
    }
  }

  /** Libraries try several names for the code that they bring, so only what loads counts. */
  private void load(String library, boolean hasLoaded) {
    Class<?> loader = callers.direct();
    Role role = callers.stack.roleOf(loader);
    if (role == Role.PROJECT) {
      Slots.hit(slots.of("library", library, null, null));
    } else if (hasLoaded
        && (role == Role.LIBRARY || role == Role.CONTAINER)
        && callers.of(Need.ACTION) != Asker.NOBODY) {
      Slots.hit(slots.of("library", library, null, callers.libraryClasses.asker(loader).reader));
    }
  }

  private static String fileName(String path) {
    return path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf(File.separator)) + 1);
  }
}
