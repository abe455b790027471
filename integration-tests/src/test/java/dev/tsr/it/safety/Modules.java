package dev.tsr.it.safety;

import dev.tsr.it.harness.Installed;
import dev.tsr.it.harness.Io;
import dev.tsr.it.harness.Maven;
import dev.tsr.it.harness.Project;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Asks Maven for a module's class path. */
final class Modules {
  private static final String DEPENDENCY =
      "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:";
  private static final String PLATFORM = "1.13.4";
  private static final String VINTAGE = "org.junit.vintage:junit-vintage-engine:5.13.4";

  private Modules() {}

  /** A built copy of a folder in {@code projects/}. */
  static Checkout fixture(String name) {
    Project project = Project.copy(name, Maven.current());
    Path dir = project.path("");
    Path list = dir.resolveSibling("class-path.txt");
    project
        .run(
            "test-compile",
            DEPENDENCY + "build-classpath",
            "mdep.outputFile=" + list,
            "withoutTsr=true")
        .passes();
    return checkout(dir, project, Io.get(() -> Files.readString(list)));
  }

  /** A module that is already built. Its class path is Maven's, unless one is given. */
  static Checkout built(Path dir, String classPath) {
    Project helper = Project.copy("shop", Maven.current());
    if (classPath != null) {
      return checkout(dir, helper, classPath);
    }
    Path list = helper.path("class-path.txt");
    helper
        .run(DEPENDENCY + "build-classpath", "--file", dir.toString(), "mdep.outputFile=" + list)
        .passes();
    return checkout(dir, helper, helper.read("class-path.txt"));
  }

  /** Adds the launcher, as Surefire does. JUnit 4 runs on the Vintage engine. */
  private static Checkout checkout(Path dir, Project helper, String classPath) {
    List<Path> entries =
        new ArrayList<>(
            Stream.of(classPath.strip().split(File.pathSeparator)).map(Path::of).toList());
    Optional<String> platform = version(entries, "junit-platform-engine");
    String launcher = "org.junit.platform:junit-platform-launcher:" + platform.orElse(PLATFORM);
    if (platform.isEmpty()) {
      Stream.of(
              VINTAGE,
              "org.junit.platform:junit-platform-engine:" + PLATFORM,
              "org.junit.platform:junit-platform-commons:" + PLATFORM,
              "org.opentest4j:opentest4j:1.3.0")
          .forEach(jar -> entries.add(resolve(helper, jar)));
    }
    if (version(entries, "junit-platform-launcher").isEmpty()) {
      entries.add(resolve(helper, launcher));
    }
    return new Checkout(dir, helper.path("").getParent(), entries);
  }

  private static Optional<String> version(List<Path> entries, String artifact) {
    return entries.stream()
        .map(Path::getParent)
        .filter(folder -> folder.getParent().endsWith(artifact))
        .map(folder -> folder.getFileName().toString())
        .findFirst();
  }

  private static Path resolve(Project helper, String coordinates) {
    String[] parts = coordinates.split(":");
    Path jar =
        Installed.repository()
            .resolve(
                String.join(
                    "/",
                    parts[0].replace('.', '/'),
                    parts[1],
                    parts[2],
                    parts[1] + "-" + parts[2] + ".jar"));
    if (!Files.exists(jar)) {
      helper.run(DEPENDENCY + "get", "artifact=" + coordinates, "withoutTsr=true").passes();
    }
    return jar;
  }
}
