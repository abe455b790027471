package dev.tsr.it.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.fail;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;

/** A build tool's process. */
public final class RunningBuild {
  private static final Duration PATIENCE = Duration.ofMinutes(10);

  /** These JVMs live for seconds, too short to gain from the optimising compiler. */
  private static final String QUICK_START = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC";

  private final List<String> command;
  private final Path log;
  private final TestReports reports;
  private final Process process;

  RunningBuild(Path dir, BuildTool tool, List<String> command, Map<String, String> environment) {
    this.command = command;
    log = Io.get(() -> Files.createTempFile(dir.getParent(), "build-", ".log"));
    reports = new TestReports(dir, tool);
    ProcessBuilder builder = new ProcessBuilder(command).directory(dir.toFile());
    builder.environment().keySet().removeIf(name -> name.matches("TSR_.*|MAVEN_.*"));
    builder.environment().put("JAVA_TOOL_OPTIONS", QUICK_START);
    builder.environment().putAll(environment);
    process = Io.get(builder.redirectErrorStream(true).redirectOutput(log.toFile())::start);
  }

  /** Kills the build and its test JVMs, with no chance to clean up, once it prints {@code text}. */
  public void killAt(String text) {
    await(() -> output().contains(text) || !process.isAlive());
    if (!process.isAlive()) {
      fail("the build ended before it could be killed at \"%s\":%n%s", text, output());
    }
    kill();
  }

  /** Waits for its end. */
  public Build finish() {
    await(() -> !process.isAlive());
    String transcript = String.join(" ", command) + "\n(in " + log + ")\n" + output();
    return new Build(process.exitValue(), output(), transcript, reports.readNew());
  }

  private void await(BooleanSupplier done) {
    Instant deadline = Instant.now().plus(PATIENCE);
    while (!done.getAsBoolean()) {
      if (Instant.now().isAfter(deadline)) {
        kill();
        fail("the build hangs:%n%s", output());
      }
      Io.run(() -> Thread.sleep(20));
    }
  }

  private void kill() {
    List<ProcessHandle> children = process.descendants().toList();
    process.destroyForcibly();
    children.forEach(ProcessHandle::destroyForcibly);
    Io.run(process::waitFor);
  }

  private String output() {
    return new String(Io.get(() -> Files.readAllBytes(log)), UTF_8);
  }
}
