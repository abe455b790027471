package dev.tsr.it.harness;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Drives a Gradle launcher. Every build uses the configuration cache and fails on a deprecation.
 * Daemons are shared between tests, live in a user home of their own, and stop with this JVM.
 *
 * @param daemon builds share daemons only if this is the same
 */
public record Gradle(Path launcher, String daemon) implements BuildTool {
  private static final Path USER_HOME =
      Path.of("../target/gradle-home").toAbsolutePath().normalize();
  private static final Path INIT_SCRIPT = Path.of("projects/init.gradle").toAbsolutePath();
  private static final Set<Path> STARTED = ConcurrentHashMap.newKeySet();

  public Gradle(Path launcher) {
    this(launcher, "shared");
  }

  /** The Gradle that built the plugin. */
  public static Gradle current() {
    return new Gradle(Installed.path("it.gradle"));
  }

  /** Each supported version. */
  public static List<Gradle> versions() {
    return Installed.paths("it.gradles").stream().map(Gradle::new).toList();
  }

  @Override
  public List<String> command() {
    if (STARTED.add(launcher)) {
      Runtime.getRuntime().addShutdownHook(new Thread(this::stopDaemons));
    }
    return launch(
        "--console=plain",
        "--warning-mode=fail",
        "--no-watch-fs",
        "--init-script=" + INIT_SCRIPT,
        "-Dorg.gradle.configuration-cache=true",
        "-Dorg.gradle.unsafe.configuration-cache=true",
        "-Dorg.gradle.daemon.idletimeout=300000",
        // Daemons with different heaps are not interchangeable.
        "-Dorg.gradle.jvmargs=-Xmx%dm -XX:TieredStopAtLevel=1 -XX:+UseSerialGC"
            .formatted(768 + Math.floorMod(daemon.hashCode(), 256)),
        "-Dmaven.repo.local=" + Installed.repository(),
        "-Dit.version=" + Installed.version());
  }

  private void stopDaemons() {
    ProcessBuilder stop = new ProcessBuilder(launch("--stop"));
    Io.run(() -> stop.redirectOutput(ProcessBuilder.Redirect.DISCARD).start().waitFor());
  }

  private List<String> launch(String... arguments) {
    List<String> command = new ArrayList<>();
    command.add(launcher.toString());
    command.add("--gradle-user-home=" + USER_HOME);
    command.addAll(List.of(arguments));
    return command;
  }

  @Override
  public String name(Goal goal) {
    String word = goal.name().charAt(0) + goal.name().substring(1).toLowerCase(Locale.ROOT);
    return goal == Goal.TEST ? "test" : "tsr" + word;
  }

  @Override
  public String property(String assignment) {
    return "-P" + assignment;
  }

  @Override
  public String buildFolder() {
    return "build";
  }

  @Override
  public boolean isTestReport(Path file) {
    // Gradle 9.3 lists JUnit 4 classes that ran no test in a report of the run itself.
    return file.getFileName().toString().matches("TEST-(?!Gradle-Test-Run).*\\.xml")
        && file.getParent().getParent().endsWith("test-results");
  }

  @Override
  public String toString() {
    return launcher.toAbsolutePath().getParent().getParent().getFileName().toString();
  }
}
