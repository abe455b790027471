package outside;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.Socket;
import org.junit.jupiter.api.Test;

/** The harness is the other process. Whichever test comes second finds the connection open. */
class SocketTest {
  private static final InetAddress HOST = InetAddress.getLoopbackAddress();
  private static final int PORT = Integer.getInteger("server.port");
  private static Socket connection;

  private static int ask() throws IOException {
    if (connection == null) {
      connection = new Socket(HOST, PORT);
    }
    connection.getOutputStream().write(0);
    return connection.getInputStream().read();
  }

  @Test
  void asks() throws IOException {
    assertEquals('1', ask());
  }

  @Test
  void asksAgain() throws IOException {
    assertEquals('1', ask());
  }

  @Test
  void sendsADatagram() throws IOException {
    try (DatagramSocket socket = new DatagramSocket()) {
      DatagramPacket packet =
          new DatagramPacket(new byte[1], 1, HOST, Integer.getInteger("server.datagrams"));
      socket.setSoTimeout(10_000);
      socket.send(packet);
      socket.receive(packet);
      assertEquals('1', packet.getData()[0]);
    }
  }
}
