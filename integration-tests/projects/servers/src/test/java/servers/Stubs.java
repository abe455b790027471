package servers;

import com.github.tomakehurst.wiremock.WireMockServer;
import com.github.tomakehurst.wiremock.client.WireMock;
import java.io.InputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;

/** One WireMock, which each use starts and stops. */
final class Stubs {
  private static final WireMockServer SERVER = new WireMockServer(0);

  private Stubs() {}

  static void put(String word) {
    SERVER.stubFor(WireMock.get("/word").willReturn(WireMock.ok(word)));
  }

  static String take() throws Exception {
    SERVER.start();
    try (InputStream in = URI.create(SERVER.url("/word")).toURL().openStream()) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    } finally {
      SERVER.stop();
    }
  }
}
