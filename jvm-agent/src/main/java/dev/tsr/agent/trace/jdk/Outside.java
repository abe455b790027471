package dev.tsr.agent.trace.jdk;

import dev.tsr.agent.trace.Slots;
import dev.tsr.agent.trace.jdk.Callers.Need;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.ServerSocket;
import java.net.SocketException;
import java.nio.channels.NetworkChannel;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Notes what reaches beyond this JVM: processes, others' sockets and native libraries. */
final class Outside {
  private final Slots slots;
  private final Callers callers;

  /** The ports and the addresses of Unix sockets that this JVM has bound. */
  private final Set<Object> bound = ConcurrentHashMap.newKeySet();

  Outside(Slots slots, Callers callers) {
    this.slots = slots;
    this.callers = callers;
  }

  void start(String[] command) {
    if (callers.of(Need.ACTION) != Asker.NOBODY) {
      Slots.hit(slots.of("process", fileName(command[0]), null, null));
    }
  }

  /** A library's native code comes with its jar, so only the project's counts. */
  void load(Object library) {
    if (library != null && callers.isProjectLoading()) {
      Slots.hit(slots.of("library", fileName(library.toString()), null, null));
    }
  }

  void bound(Object server) {
    if (server instanceof ServerSocket) {
      bound.add(((ServerSocket) server).getLocalPort());
      return;
    }
    Object address = localAddress((NetworkChannel) server);
    if (address != null) {
      bound.add(
          address instanceof InetSocketAddress ? ((InetSocketAddress) address).getPort() : address);
    }
  }

  void connect(Object address) {
    if (address == null || isOwn(address) || callers.of(Need.ACTION) == Asker.NOBODY) {
      return;
    }
    String name;
    if (address instanceof InetSocketAddress) {
      InetSocketAddress socket = (InetSocketAddress) address;
      name = socket.getHostString() + ':' + socket.getPort();
    } else {
      name = address.toString();
    }
    Slots.hit(slots.of("connection", name, null, null));
  }

  private boolean isOwn(Object address) {
    if (!(address instanceof InetSocketAddress)) {
      return bound.contains(address);
    }
    InetSocketAddress socket = (InetSocketAddress) address;
    return bound.contains(socket.getPort()) && isThisMachine(socket.getAddress());
  }

  private static boolean isThisMachine(InetAddress host) {
    try {
      return host != null
          && (host.isLoopbackAddress()
              || host.isAnyLocalAddress()
              || NetworkInterface.getByInetAddress(host) != null);
    } catch (SocketException unknown) {
      return false;
    }
  }

  private static Object localAddress(NetworkChannel server) {
    try {
      return server.getLocalAddress();
    } catch (IOException closed) {
      return null;
    }
  }

  private static String fileName(String path) {
    return path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf(File.separator)) + 1);
  }
}
