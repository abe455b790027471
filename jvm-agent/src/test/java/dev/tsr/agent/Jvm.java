package dev.tsr.agent;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.Gson;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A test JVM to start with the agent.
 *
 * @param releases jars in {@code target/releases} that go first on the class path
 * @param hidden a pattern for the jars of this JVM's class path that are left out
 */
record Jvm(String launcher, List<String> releases, String hidden, List<String> classes) {
  static final String JACOCO = jacoco(System.getProperty("jacoco.version"));
  static final List<String> CODE =
      Stream.of("A", "B", "Before", "After", "Data").map(name -> "fixture.Code$" + name).toList();

  static Jvm of(String launcher, String... classes) {
    return new Jvm(launcher, List.of(), "", List.of(classes));
  }

  static String jacoco(String version) {
    return release("org.jacoco.agent-" + version + "-runtime");
  }

  /** The agent's flag, for these options. */
  static String agent(Map<String, Object> options) throws IOException {
    Path file = Files.writeString(scratch().resolve("options.json"), new Gson().toJson(options));
    return agent(file);
  }

  static String agent(Path options) {
    return "-javaagent:" + System.getProperty("agent.jar") + "=" + options;
  }

  /** Options that record the probes of {@link #CODE} into a new folder. */
  static Map<String, Object> recording() throws IOException {
    return recording(CODE);
  }

  static Map<String, Object> recording(List<String> covered) throws IOException {
    Map<String, Object> trace = Map.of("folder", scratch().toString(), "covered", covered);
    return new HashMap<>(Map.of("trace", trace, "serial", true, "jacoco", JACOCO));
  }

  static Path scratch() throws IOException {
    Path parent = Files.createDirectories(Path.of("target", "scratch, with a space"));
    return Files.createTempDirectory(parent, "").toAbsolutePath();
  }

  private static String release(String name) {
    return Path.of("target", "releases", name + ".jar").toAbsolutePath().toString();
  }

  Jvm with(String hiddenJars, String... otherReleases) {
    return new Jvm(launcher, List.of(otherReleases), hiddenJars, classes);
  }

  Jvm launchedBy(String other) {
    return new Jvm(other, releases, hidden, classes);
  }

  Run run(Map<String, Object> options) throws Exception {
    return run(Map.of(), agent(options));
  }

  Run run(Map<String, String> environment, String... flags) throws Exception {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-cp", classPath()));
    command.addAll(List.of(flags));
    command.add("fixture.launch." + launcher);
    command.addAll(classes);
    Path errors = scratch().resolve("stderr");
    ProcessBuilder builder = new ProcessBuilder(command).redirectError(errors.toFile());
    builder.environment().putAll(environment);
    Process process = builder.start();
    List<String> lines = process.inputReader().lines().toList();
    int exitCode = process.waitFor();
    assertThat(exitCode).as(Files.readString(errors)).isZero();
    return new Run(lines, Files.readString(errors));
  }

  private String classPath() {
    Stream<String> own =
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
            .filter(entry -> !new File(entry).getName().matches("classes|tsr-agent.*|" + hidden));
    return String.join(
        File.pathSeparator, Stream.concat(releases.stream().map(Jvm::release), own).toList());
  }

  /** What a JVM printed. */
  record Run(List<String> lines, String errors) {
    /** An id for each invocation of a test or traced set-up, in a run where all went well. */
    List<String> ran() {
      assertThat(lines).noneMatch(line -> line.startsWith("failed "));
      assertThat(errors).doesNotContain("tsr:", "WARNING:");
      return traced();
    }

    List<String> traced() {
      return lines.stream().filter(l -> l.startsWith("ran ")).map(l -> l.substring(4)).toList();
    }
  }
}
