package dev.tsr.it.affected;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tsr.it.harness.Goal;
import dev.tsr.it.harness.Maven;
import dev.tsr.it.harness.Project;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * PostgreSQL under Testcontainers, on a podman daemon of its own. It needs root, and Debian's
 * packages {@code podman}, {@code runc}, {@code netavark}, {@code iptables} and {@code postgresql}.
 */
class TestcontainersCheck {
  private static final String ADDS = "orders.AddTest#adds";
  private static final String SUMS = "orders.TotalTest#sumsUp";
  private static final String STARTS = "a container starts";

  @Test
  void aContainerIsAnInput(@TempDir Path folder) throws Exception {
    Path socket = folder.resolve("daemon.sock");
    Project orders =
        Affected.project("orders", Maven.current())
            .withEnv("DOCKER_HOST", "unix://" + socket)
            .withEnv("TESTCONTAINERS_RYUK_DISABLED", "true");
    Process daemon =
        new ProcessBuilder("sh", orders.path("daemon.sh").toString(), folder.toString())
            .redirectErrorStream(true)
            .redirectOutput(orders.path("../daemon.log").toFile())
            .start();
    try {
      while (daemon.isAlive() && !Files.exists(socket)) {
        Thread.sleep(100);
      }
      assertThat(daemon.isAlive()).as("see " + orders.path("../daemon.log")).isTrue();
      editAndBuild(orders, socket);
    } finally {
      daemon.destroy();
      daemon.waitFor();
    }
    orders.run(Goal.TEST).failsIn(ADDS, SUMS);
  }

  private static void editAndBuild(Project orders, Path socket) throws Exception {
    String code = "src/main/java/orders/Orders.java";
    orders.test().says(STARTS);
    Affected.ranNothing(orders.test());

    orders.edit(code, "\"orders\"", "\"orders\".trim()");
    orders.test().ranExactly(Set.of("orders.LabelTest#needsNoDatabase")).doesNotSay(STARTS);

    orders.edit(code, "(5)", "(4)");
    orders.test().ranExactly(Set.of(ADDS, SUMS)).says("leaves in the database postgresql:test");

    orders.write("src/main/resources/db/migration/V2__more.sql", "alter table orders add n int;");
    orders.test().ranExactly(Set.of(ADDS, SUMS));

    String tag = "POST /images/localhost/orders:2/tag?repo=localhost/orders&tag=1 HTTP/1.0\r\n\r\n";
    try (SocketChannel channel = SocketChannel.open(UnixDomainSocketAddress.of(socket))) {
      channel.write(StandardCharsets.UTF_8.encode(tag));
      channel.read(ByteBuffer.allocate(1000));
    }
    orders.test().ranExactly(Set.of(ADDS, SUMS)).says("2 for the image localhost/orders:1");
    Affected.ranNothing(orders.test());
  }
}
