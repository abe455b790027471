package dev.tsr.it.safety;

import dev.tsr.it.harness.Io;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/** A built Maven module, whose edits can be undone in reverse order. */
final class Checkout {
  final Path dir;

  /** For all that is no part of the module. */
  final Path scratch;

  /** Jars, and the folders of sibling modules. */
  final List<Path> dependencies;

  /**
   * Whether the main code reaches the tests as a dependency, so that each edit is its next release.
   */
  boolean isMainALibrary;

  /** Whether its container finds the classes only on the class path of a new JVM. */
  boolean needsNewJvm;

  /** How far the engine is told that the tests' date is ahead of the machine's. */
  int daysAhead;

  private final Deque<Layer> layers =
      new ArrayDeque<>(List.of(new Layer(new Setup(), new HashMap<>(), new ArrayDeque<>())));

  /** The files hold what was there before, or null. */
  private record Layer(Setup setup, Map<Path, byte[]> files, Deque<Runnable> undoing) {}

  Checkout(Path dir, Path scratch, List<Path> dependencies) {
    this.dir = dir;
    this.scratch = scratch;
    this.dependencies = dependencies;
  }

  Setup setup() {
    return layers.getFirst().setup;
  }

  /** The output of {@code main} or {@code test}. */
  Path output(String sourceSet) {
    return dir.resolve(sourceSet.equals("main") ? "target/classes" : "target/test-classes");
  }

  /** The start of the class path, which edits may change. */
  List<Path> editable() {
    return Stream.of(List.of(output("test"), main()), siblings(), setup().jars().values())
        .flatMap(Collection::stream)
        .toList();
  }

  /** The main code as the class path has it. Each release gets a path of its own. */
  Path main() {
    return isMainALibrary ? Jars.of(output("main"), scratch.resolve("releases")) : output("main");
  }

  List<Path> siblings() {
    return dependencies.stream().filter(Files::isDirectory).toList();
  }

  /** The rest of it. */
  List<Path> libraries() {
    return dependencies.stream().filter(Files::isRegularFile).toList();
  }

  List<Path> classPath() {
    return Stream.concat(editable().stream(), libraries().stream()).toList();
  }

  /** Those that Surefire takes by default. */
  List<String> testClasses() {
    return files(output("test")).stream()
        .filter(
            file ->
                file.getFileName().toString().matches("(Test[^$]*|[^$]*(Tests?|TestCase))\\.class"))
        .map(
            file ->
                output("test")
                    .relativize(file)
                    .toString()
                    .replace(File.separatorChar, '.')
                    .replaceFirst("\\.class$", ""))
        .filter(name -> !name.matches(System.getProperty("it.safety.excludes", "")))
        .sorted(
            Boolean.getBoolean("it.safety.reversed")
                ? Comparator.reverseOrder()
                : Comparator.naturalOrder())
        .toList();
  }

  void apply(Edit edit) {
    layers.push(new Layer(setup().copy(), new HashMap<>(), new ArrayDeque<>()));
    edit.change().accept(this);
  }

  void undo() {
    Layer layer = layers.pop();
    layer.undoing.forEach(Runnable::run);
    layer.files.forEach(Checkout::put);
  }

  /** The number of edits in force. */
  int depth() {
    return layers.size() - 1;
  }

  /** Null deletes the file. */
  void write(Path file, byte[] bytes) {
    Map<Path, byte[]> before = layers.getFirst().files;
    if (!before.containsKey(file)) {
      before.put(file, Files.exists(file) ? read(file) : null);
    }
    put(file, bytes);
  }

  void makeExecutable(Path file) {
    Set<PosixFilePermission> before = Io.get(() -> Files.getPosixFilePermissions(file));
    onUndo(() -> Io.run(() -> Files.setPosixFilePermissions(file, before)));
    Io.run(() -> Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwxr-xr-x")));
  }

  /** Dates a file to the start of 1970. */
  void touch(Path file) {
    FileTime before = Io.get(() -> Files.getLastModifiedTime(file));
    onUndo(() -> Io.run(() -> Files.setLastModifiedTime(file, before)));
    Io.run(() -> Files.setLastModifiedTime(file, FileTime.fromMillis(1000)));
  }

  /** Makes a symbolic link, or points one elsewhere. */
  void link(Path link, Path target) {
    Path before = Files.isSymbolicLink(link) ? Io.get(() -> Files.readSymbolicLink(link)) : null;
    onUndo(() -> point(link, before));
    point(link, target);
  }

  private static void point(Path link, Path target) {
    Io.run(() -> Files.deleteIfExists(link));
    if (target != null) {
      Io.run(() -> Files.createSymbolicLink(link, target));
    }
  }

  void onUndo(Runnable step) {
    layers.getFirst().undoing.push(step);
  }

  /** Copies resources again, as each build does, if they are copied unfiltered. */
  void copyResources() {
    for (String sourceSet : List.of("main", "test")) {
      Path sources = dir.resolve("src").resolve(sourceSet).resolve("resources");
      for (Path file : files(sources)) {
        Path copy = output(sourceSet).resolve(sources.relativize(file));
        if (!Files.exists(copy) || !Arrays.equals(read(file), read(copy))) {
          put(copy, read(file));
        }
      }
    }
  }

  static byte[] read(Path file) {
    return Io.get(() -> Files.readAllBytes(file));
  }

  static List<Path> files(Path folder) {
    return !Files.isDirectory(folder)
        ? List.of()
        : FileUtils.listFiles(folder.toFile(), null, true).stream()
            .map(File::toPath)
            .sorted()
            .toList();
  }

  static String join(List<Path> classPath) {
    return classPath.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator));
  }

  private static void put(Path file, byte[] bytes) {
    Io.run(
        () -> {
          if (bytes != null) {
            FileUtils.writeByteArrayToFile(file.toFile(), bytes);
          } else if (Files.deleteIfExists(file)) {
            for (Path folder = file.getParent();
                FileUtils.isEmptyDirectory(folder.toFile());
                folder = folder.getParent()) {
              Files.delete(folder);
            }
          }
        });
  }
}
