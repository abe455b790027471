package dev.tsr.it.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.FutureTask;
import org.apache.commons.io.FileUtils;

/**
 * A private copy of a folder in {@code projects/}, which a test edits and builds.
 *
 * <p>Copies stay in {@code target/builds}, each with its logs beside it, so that a failure can be
 * looked into. In the arguments of a build, {@code name=value} sets a property in the tool's own
 * way, and anything else is passed on as it is.
 */
public final class Project {
  private static final Path SOURCES = Path.of("projects").toAbsolutePath();
  private static final Path COPIES = Path.of("target", "builds").toAbsolutePath();
  private static final Set<String> OUTPUT = Set.of("target", "build", ".gradle");
  private static final Map<List<Object>, FutureTask<Project>> REDUCED = new ConcurrentHashMap<>();

  private final Path dir;
  private final BuildTool tool;
  private final Map<String, String> environment;

  private Project(Path dir, BuildTool tool, Map<String, String> environment) {
    this.dir = dir;
    this.tool = tool;
    this.environment = environment;
  }

  /** A copy of {@code projects/name}. The files directly in {@code projects/} lie above it. */
  public static Project copy(String name, BuildTool tool) {
    Path source = SOURCES.resolve(name).normalize();
    return new Project(source, tool, Map.of()).checkOut(source.getFileName().toString());
  }

  /** A copy that has been reduced. Tests that ask for the same one share that build. */
  public static Project reduced(String name, BuildTool tool, String... arguments) {
    FutureTask<Project> once =
        REDUCED.computeIfAbsent(
            List.of(name, tool, List.of(arguments)),
            key ->
                new FutureTask<>(
                    () -> {
                      Project project = copy(name, tool);
                      project.reduce(arguments);
                      return project;
                    }));
    once.run();
    return Io.get(once::get).checkOut(name);
  }

  /** Another copy, in a folder of the given name, with {@code .tsr/} but no build output. */
  public Project checkOut(String folder) {
    return Io.get(
        () -> {
          Files.createDirectories(COPIES);
          Path parent = Files.createTempDirectory(COPIES, dir.getFileName() + "-");
          FileUtils.copyDirectory(SOURCES.toFile(), parent.toFile(), File::isFile);
          Path copy = parent.resolve(folder);
          FileUtils.copyDirectory(dir.toFile(), copy.toFile(), f -> !OUTPUT.contains(f.getName()));
          return new Project(copy, tool, environment);
        });
  }

  /** The same folder, built by another tool. */
  public Project with(BuildTool other) {
    return new Project(dir, other, environment);
  }

  /** The same folder, built with one more environment variable. */
  public Project withEnv(String name, String value) {
    Map<String, String> more = new HashMap<>(environment);
    more.put(name, value);
    return new Project(dir, tool, more);
  }

  /** Reduces the suite, and expects the build to pass. */
  public Build reduce(String... arguments) {
    return run(Goal.REDUCE, arguments).passes();
  }

  /** Runs the tests, and expects the build to pass. */
  public Build test(String... arguments) {
    return run(Goal.TEST, arguments).passes();
  }

  /** Runs a goal, whatever comes of it. */
  public Build run(Goal goal, String... arguments) {
    return run(tool.name(goal), arguments);
  }

  /** Runs a phase or task that only this tool has, whatever comes of it. */
  public Build run(String goal, String... arguments) {
    return start(goal, arguments).finish();
  }

  public RunningBuild start(String goal, String... arguments) {
    List<String> command = new ArrayList<>(tool.command());
    command.add(goal);
    for (String argument : arguments) {
      command.add(argument.matches("(?s)\\w[\\w.-]*=.*") ? tool.property(argument) : argument);
    }
    return new RunningBuild(dir, tool, command, environment);
  }

  /** The selection of the root module's default execution. */
  public Selection selection() {
    return selection(".tsr/selection.json");
  }

  public Selection selection(String file) {
    return Selection.parse(read(file));
  }

  public Path path(String file) {
    return dir.resolve(file);
  }

  /** A file in the root module's {@code target/} or {@code build/}. */
  public Path output(String file) {
    return dir.resolve(tool.buildFolder()).resolve(file);
  }

  public String read(String file) {
    return Io.get(() -> Files.readString(path(file)));
  }

  public byte[] bytes(String file) {
    return Io.get(() -> Files.readAllBytes(path(file)));
  }

  public void write(String file, String text) {
    Io.run(() -> FileUtils.write(path(file).toFile(), text, "UTF-8"));
  }

  /** Replaces text that the file must hold. */
  public void edit(String file, String from, String to) {
    String text = read(file);
    assertThat(text).as(file).contains(from);
    write(file, text.replace(from, to));
  }

  /** Deletes a file or folder that must exist. */
  public void delete(String file) {
    Io.run(() -> FileUtils.forceDelete(path(file).toFile()));
  }
}
