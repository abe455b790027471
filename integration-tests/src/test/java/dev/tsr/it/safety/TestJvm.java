package dev.tsr.it.safety;

import dev.tsr.it.harness.Io;
import java.io.File;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.FileUtils;

/** A JVM that runs {@link Runner}. */
final class TestJvm implements AutoCloseable {
  static final Path JAVA = Path.of(System.getProperty("java.home"), "bin", "java");
  private static final List<String> QUICK_START =
      List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData");
  private static final String GONE = "gone";

  private final Process process;
  private final BlockingQueue<String> replies = new LinkedBlockingQueue<>();

  TestJvm(Checkout checkout, List<Path> classPath, List<String> more) {
    List<String> command = new ArrayList<>(List.of(JAVA.toString()));
    command.addAll(QUICK_START);
    command.addAll(checkout.setup().flags());
    command.addAll(more);
    Path runner = checkout.scratch.resolve("runner");
    String file = Runner.class.getName().replace('.', '/') + ".class";
    if (!Files.exists(runner)) {
      Io.run(
          () ->
              FileUtils.copyURLToFile(
                  Runner.class.getResource("/" + file), runner.resolve(file).toFile()));
    }
    command.addAll(
        List.of(
            "-cp", Checkout.join(classPath) + File.pathSeparator + runner, Runner.class.getName()));
    ProcessBuilder builder = new ProcessBuilder(command).directory(checkout.dir.toFile());
    builder.environment().putAll(checkout.setup().variables());
    builder.redirectError(
        ProcessBuilder.Redirect.appendTo(checkout.scratch.resolve("tests.log").toFile()));
    process = Io.get(builder::start);
    Thread reader =
        new Thread(
            () -> {
              try {
                process.inputReader().lines().forEach(replies::add);
              } catch (UncheckedIOException killed) {
                // The stream is closed with the process.
              }
              replies.add(GONE);
            });
    reader.setDaemon(true);
    reader.start();
  }

  /** Runs classes, in a new loader if {@code loaded} has entries. */
  Outcome run(List<Path> loaded, List<String> classes, Duration patience) {
    Io.run(
        () -> {
          process
              .outputWriter()
              .write(Checkout.join(loaded) + "\n" + String.join(" ", classes) + "\n");
          process.outputWriter().flush();
        });
    Set<String> ran = new TreeSet<>();
    Set<String> failed = new TreeSet<>();
    List<String> last = List.of();
    long deadline = System.nanoTime() + patience.toNanos();
    while (true) {
      String reply = Io.get(() -> replies.poll(deadline - System.nanoTime(), TimeUnit.NANOSECONDS));
      if (reply == null || reply.equals(GONE) || System.nanoTime() > deadline) {
        process.destroyForcibly();
        failed.addAll(last);
        return new Outcome(ran, failed, false);
      }
      String id = reply.substring(reply.indexOf(' ') + 1);
      if (reply.equals(Runner.DONE)) {
        return new Outcome(ran, failed, true);
      } else if (reply.startsWith(Runner.FAILED)) {
        ran.add(id);
        failed.add(id);
      } else if (reply.startsWith(Runner.STARTED)) {
        ran.add(id);
        last = List.of(id);
      } else if (reply.startsWith(Runner.SKIPPED)) {
        ran.add(id);
      }
    }
  }

  /** Lets the JVM end in order, since the agent writes its last lines then. */
  @Override
  public void close() {
    Io.run(
        () -> {
          if (process.isAlive()) {
            process.getOutputStream().close();
            process.waitFor(1, TimeUnit.MINUTES);
          }
          process.destroyForcibly().waitFor();
        });
  }
}
