package dev.tsr.it.harness;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.condition.OS;

/** Drives the Maven that is installed in {@code home}. */
public record Maven(Path home) implements BuildTool {
  /** The Maven that runs these tests. */
  public static Maven current() {
    return new Maven(Installed.path("it.mavenHome"));
  }

  /** The supported version that starts so, such as {@code 3.9}. */
  public static Maven version(String start) {
    return Installed.paths("it.mavens").stream()
        .filter(home -> home.getFileName().toString().startsWith("apache-maven-" + start))
        .map(Maven::new)
        .findAny()
        .orElseThrow();
  }

  @Override
  public List<String> command() {
    return List.of(
        home.resolve("bin").resolve(OS.WINDOWS.isCurrentOs() ? "mvn.cmd" : "mvn").toString(),
        "--batch-mode",
        "--no-transfer-progress",
        "-Dmaven.repo.local=" + Installed.repository());
  }

  @Override
  public String name(Goal goal) {
    return goal == Goal.TEST ? "test" : "tsr:" + goal.name().toLowerCase(Locale.ROOT);
  }

  @Override
  public String property(String assignment) {
    return "-D" + assignment;
  }

  @Override
  public String buildFolder() {
    return "target";
  }

  @Override
  public boolean isTestReport(Path file) {
    return file.getFileName().toString().matches("TEST-.*\\.xml");
  }

  @Override
  public String toString() {
    return home.getFileName().toString();
  }
}
