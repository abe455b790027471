package dev.tsr.it.safety;

import dev.tsr.it.harness.Io;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;

/** The other process that a fixture's tests talk to. It answers each byte and datagram alike. */
final class Server {
  volatile byte answer;

  private final InetAddress host = InetAddress.getLoopbackAddress();
  private final ServerSocket streams = Io.get(() -> new ServerSocket(0, 50, host));
  private final DatagramSocket datagrams = Io.get(() -> new DatagramSocket(0, host));

  private interface Exchange {
    void run() throws IOException;
  }

  Server() {
    repeat(
        () -> {
          Socket client = streams.accept();
          repeat(() -> answer(client));
        });
    repeat(
        () -> {
          DatagramPacket packet = new DatagramPacket(new byte[1], 1);
          datagrams.receive(packet);
          packet.setData(new byte[] {answer});
          datagrams.send(packet);
        });
  }

  List<String> flags() {
    return List.of(
        "-Dserver.port=" + streams.getLocalPort(),
        "-Dserver.datagrams=" + datagrams.getLocalPort());
  }

  private void answer(Socket client) throws IOException {
    if (client.getInputStream().read() < 0) {
      client.close();
    }
    client.getOutputStream().write(answer);
  }

  private static void repeat(Exchange exchange) {
    Thread thread =
        new Thread(
            () -> {
              try {
                while (true) {
                  exchange.run();
                }
              } catch (IOException closed) {
                // The test JVM has ended.
              }
            });
    thread.setDaemon(true);
    thread.start();
  }
}
