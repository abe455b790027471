package dev.tsr.agent.trace.jdk;

import dev.tsr.agent.trace.Event;
import dev.tsr.agent.trace.Slots;
import dev.tsr.agent.trace.Trace;
import dev.tsr.agent.trace.jdk.Callers.Need;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketException;
import java.nio.channels.AsynchronousSocketChannel;
import java.nio.channels.NetworkChannel;
import java.nio.channels.SocketChannel;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Tells the sockets that lead to another process from those that end in this JVM. An end is a port,
 * or the address of a Unix socket.
 */
final class Sockets {
  private final Slots slots;
  private final Callers callers;

  /** The ends that this JVM has bound, each with how many of its own connections are on the way. */
  private final Map<Object, AtomicInteger> servers = new ConcurrentHashMap<>();

  private final Set<Integer> datagramPorts = ConcurrentHashMap.newKeySet();

  /** The slots of the far ends, so that each use of a connection counts, whoever opened it. */
  private final Map<Object, Integer> farEnds = new ConcurrentHashMap<>();

  /** Those of {@link #farEnds} that are on this machine. */
  private final Set<Object> nearby = ConcurrentHashMap.newKeySet();

  private final Map<Object, Integer> nativeSockets =
      Collections.synchronizedMap(new WeakHashMap<>());

  /** The address of this machine to which a thread is connecting, until that is refused. */
  private final ThreadLocal<String> connecting = new ThreadLocal<>();

  private final Trace trace;

  Sockets(Trace trace, Callers callers) {
    this.trace = trace;
    this.slots = trace.slots;
    this.callers = callers;
  }

  boolean reachOutside() {
    return !farEnds.isEmpty();
  }

  void bound(Object server, Object wanted) throws ReflectiveOperationException {
    boolean isNativePath = wanted != null && !(wanted instanceof InetSocketAddress);
    Object end = end(isNativePath ? wanted : localAddress(server));
    if (end != null) {
      servers.put(end, new AtomicInteger());
      // A test may have tried the port before its server was up.
      if (nearby.remove(end)) {
        farEnds.remove(end);
      }
    }
  }

  void connect(Object address, Object nativeSocket) {
    Object end = end(address);
    boolean isNearby = isThisMachine(address);
    AtomicInteger coming = isNearby ? servers.get(end) : null;
    connecting.remove();
    if (coming != null) {
      coming.incrementAndGet();
      nativeSockets.remove(nativeSocket);
    } else if (callers.of(Need.ACTION) != Asker.NOBODY) {
      int slot = slots.of("connection", name(address), client(address), null);
      farEnds.put(end, slot);
      if (isNearby) {
        nearby.add(end);
        connecting.set(name(address));
        trace.add(new Event("connecting").with("name", name(address)));
      } else {
        nearby.remove(end);
      }
      if (nativeSocket != null) {
        nativeSockets.put(nativeSocket, slot);
      }
      Slots.hit(slot);
    }
  }

  void finishConnect(Object address) {
    connecting.set(isThisMachine(address) && nearby.contains(end(address)) ? name(address) : null);
  }

  /** The JDK may wrap its first exception in a second. */
  void failed(String message) {
    if (connecting.get() != null && message.contains("refused")) {
      trace.add(new Event("refused").with("name", connecting.get()));
    }
    connecting.remove();
  }

  /** A connection that no client in this JVM stands for is another process's. */
  void accepted(Object socket, Object nativeServer) throws ReflectiveOperationException {
    if (nativeServer != null && (Integer) socket < 0) {
      return;
    }
    Object end = end(localAddress(nativeServer == null ? socket : nativeServer));
    AtomicInteger coming = end == null ? null : servers.get(end);
    if (coming == null || coming.decrementAndGet() >= 0) {
      return;
    }
    coming.incrementAndGet();
    if (callers.of(Need.ACTION) != Asker.NOBODY) {
      int slot = slots.of("client", end.toString(), null, null);
      Object far = nativeServer == null ? end(remoteAddress(socket)) : null;
      if (far != null) {
        farEnds.put(far, slot);
      }
      Slots.hit(slot);
    }
  }

  void use(Object subject) {
    boolean isNative = subject.getClass().getClassLoader() != null;
    Integer slot = isNative ? nativeSockets.get(subject) : farEnds.get(end(subject));
    if (slot != null && !isNative && !(end(subject) instanceof Integer)) {
      // Testcontainers shares its connections to the daemon with any code that asks for them.
      Slots.hit(slots.of("connection", name(subject), client(subject), null));
    } else if (slot != null) {
      Slots.hit(slot);
    }
  }

  /** What kind of client is at work, if the agent follows it otherwise. */
  private String client(Object address) {
    if (address instanceof InetSocketAddress) {
      return callers.stack.isWithin("org.postgresql.Driver", "") ? "database" : null;
    }
    return callers.stack.isWithin("org.testcontainers.", "com.github.dockerjava.")
        ? "containers"
        : null;
  }

  void boundForDatagrams(Object socket) throws ReflectiveOperationException {
    Object end = end(localAddress(socket));
    if (end != null) {
      datagramPorts.add((Integer) end);
    }
  }

  void exchange(Object other, DatagramSocket socket) {
    Object address = other;
    if (other instanceof DatagramPacket) {
      DatagramPacket packet = (DatagramPacket) other;
      boolean isAddressed = packet.getAddress() != null && packet.getPort() >= 0;
      address = isAddressed ? packet.getSocketAddress() : socket.getRemoteSocketAddress();
    }
    boolean isOwn =
        address == null || datagramPorts.contains(end(address)) && isThisMachine(address);
    if (!isOwn && callers.of(Need.ACTION) != Asker.NOBODY) {
      Slots.hit(slots.of("datagram", name(address), null, null));
    }
  }

  private static Object end(Object address) {
    return address instanceof InetSocketAddress ? ((InetSocketAddress) address).getPort() : address;
  }

  private static String name(Object address) {
    if (!(address instanceof InetSocketAddress)) {
      return address.toString();
    }
    InetSocketAddress socket = (InetSocketAddress) address;
    return socket.getHostString() + ':' + socket.getPort();
  }

  private static boolean isThisMachine(Object address) {
    return !(address instanceof InetSocketAddress)
        || isThisMachine(((InetSocketAddress) address).getAddress());
  }

  static boolean isThisMachine(InetAddress host) {
    try {
      return host != null
          && (host.isLoopbackAddress()
              || host.isAnyLocalAddress()
              || NetworkInterface.getByInetAddress(host) != null);
    } catch (SocketException unknown) {
      return false;
    }
  }

  /** Null if it is closed. */
  private static Object localAddress(Object socket) throws ReflectiveOperationException {
    if (socket instanceof ServerSocket) {
      return ((ServerSocket) socket).getLocalPort();
    } else if (socket instanceof Socket) {
      return ((Socket) socket).getLocalPort();
    } else if (socket instanceof DatagramSocket) {
      return ((DatagramSocket) socket).getLocalPort();
    }
    try {
      return socket instanceof NetworkChannel
          ? ((NetworkChannel) socket).getLocalAddress()
          : socket.getClass().getMethod("localAddress").invoke(socket);
    } catch (IOException closed) {
      return null;
    }
  }

  private static Object remoteAddress(Object socket) {
    try {
      if (socket instanceof SocketChannel) {
        return ((SocketChannel) socket).getRemoteAddress();
      }
      return socket instanceof Socket
          ? ((Socket) socket).getRemoteSocketAddress()
          : ((AsynchronousSocketChannel) socket).getRemoteAddress();
    } catch (IOException closed) {
      return null;
    }
  }
}
