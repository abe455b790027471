package dev.tsr.it.safety;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tsr.it.harness.Io;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * The edits in a fixture's {@code edits.txt}. Each is a line {@code breaks|harmless KIND: NAME},
 * followed by indented steps whose parts are divided by {@code " | "}. The steps under {@code
 * setup} come before the first build. A file that exists may go by the end of its path.
 *
 * <pre>
 * replace | FILE | OLD | NEW      after | FILE | TEXT | ADDITION
 * write | FILE | TEXT             delete | FILE
 * flag | FLAG                     variable | NAME | VALUE        setting | NAME | VALUE
 * jar | NAME | ENTRY | TEXT ...   first | JAR                    without | JAR
 * executable | FILE               touch | FILE                   link | FILE | TARGET
 * serve | ANSWER                  days | DAYS LATER
 * runs | TEST ...
 * </pre>
 */
final class Catalogue {
  final List<Edit> edits = new ArrayList<>();
  private final Javac javac = new Javac();
  private Server server;

  Catalogue(Checkout checkout) {
    String text = new String(Checkout.read(checkout.dir.resolve("edits.txt")), UTF_8);
    for (String entry : text.replaceAll("(?m)^#.*\n", "").strip().split("\n+(?=\\S)")) {
      List<List<String>> steps =
          entry
              .lines()
              .skip(1)
              .map(line -> List.of(line.strip().replace("\\n", "\n").split(" \\| ")))
              .toList();
      String[] title = entry.lines().findFirst().orElseThrow().split(":? ", 2);
      if (title[0].equals("setup")) {
        perform(steps, checkout);
        continue;
      }
      String[] name = title[1].split(": ", 2);
      Set<String> runs = new TreeSet<>();
      steps.stream()
          .filter(step -> step.get(0).equals("runs"))
          .forEach(step -> runs.addAll(step.subList(1, step.size())));
      Edit.Effect effect = Edit.Effect.valueOf(title[0].toUpperCase(Locale.ROOT));
      edits.add(new Edit(name[0], name[1], effect, runs, edited -> perform(steps, edited)));
    }
  }

  List<Edit> with(Edit.Effect effect) {
    return edits.stream().filter(edit -> edit.effect() == effect).toList();
  }

  void perform(List<List<String>> steps, Checkout checkout) {
    Set<Path> packages = new TreeSet<>();
    for (List<String> step : steps) {
      Setup setup = checkout.setup();
      String name = step.get(1);
      switch (step.get(0)) {
        case "replace" -> replace(checkout, name, step.get(2), step.get(3), packages);
        case "after" -> replace(checkout, name, step.get(2), step.get(2) + step.get(3), packages);
        case "write" ->
            write(checkout, checkout.dir.resolve(name), step.get(2).getBytes(UTF_8), packages);
        case "delete" -> write(checkout, find(checkout, name), null, packages);
        case "executable" -> checkout.makeExecutable(find(checkout, name));
        case "touch" -> checkout.touch(find(checkout, name));
        case "link" -> checkout.link(checkout.dir.resolve(name), Path.of(step.get(2)));
        case "flag" -> setup.flags().add(name);
        case "variable" -> setup.variables().put(name, step.get(2));
        case "setting" -> setup.settings().put(name, step.get(2));
        case "jar" ->
            setup.jars().put(name, Io.get(() -> jar(checkout, name, step.subList(2, step.size()))));
        case "serve" -> serve(checkout, (byte) name.charAt(0));
        case "days" -> {
          checkout.daysAhead += Integer.parseInt(name);
          checkout.onUndo(() -> checkout.daysAhead -= Integer.parseInt(name));
        }
        case "without" -> setup.jars().remove(name);
        case "first" -> {
          Map<String, Path> all = new LinkedHashMap<>(setup.jars());
          setup.jars().keySet().retainAll(Set.of(name));
          setup.jars().putAll(all);
        }
        default -> assertThat(step.get(0)).isEqualTo("runs");
      }
    }
    packages.forEach(pack -> javac.rebuild(pack, checkout));
  }

  private void serve(Checkout checkout, byte answer) {
    if (server == null) {
      server = new Server();
      checkout.setup().flags().addAll(server.flags());
    }
    byte before = server.answer;
    checkout.onUndo(() -> server.answer = before);
    server.answer = answer;
  }

  private static void replace(
      Checkout checkout, String name, String from, String to, Set<Path> packages) {
    Path file = find(checkout, name);
    String text = new String(Checkout.read(file), UTF_8);
    assertThat(text).as(name).containsOnlyOnce(from);
    write(checkout, file, text.replace(from, to).getBytes(UTF_8), packages);
  }

  private static void write(Checkout checkout, Path file, byte[] bytes, Set<Path> packages) {
    checkout.write(file, bytes);
    Path path = checkout.dir.relativize(file);
    if (path.toString().endsWith(".java")) {
      packages.add(path.getName(3));
    } else if (path.startsWith("src") && path.getName(2).toString().equals("resources")) {
      checkout.write(
          checkout.output(path.getName(1).toString()).resolve(path.subpath(3, path.getNameCount())),
          bytes);
    }
  }

  private static Path find(Checkout checkout, String name) {
    List<Path> found =
        Checkout.files(checkout.dir.resolve("src")).stream()
            .filter(file -> file.endsWith(name))
            .toList();
    assertThat(found).as(name).hasSize(1);
    return found.get(0);
  }

  /**
   * Entries that end in {@code .java} are compiled, and those in {@code beside/} lie next to the
   * jar.
   */
  private Path jar(Checkout checkout, String name, List<String> entries) throws IOException {
    Path folder = Files.createTempDirectory(checkout.scratch, name);
    Map<Path, byte[]> content = new TreeMap<>();
    for (int at = 0; at < entries.size(); at += 2) {
      Path entry = Path.of(entries.get(at));
      if (entry.toString().endsWith(".java")) {
        Path source = Files.writeString(folder.resolve(entry.getFileName()), entries.get(at + 1));
        Map<Path, byte[]> classes = javac.compile(List.of(source), checkout);
        if (entry.startsWith("beside")) {
          classes.forEach(
              (file, bytes) -> checkout.write(folder.resolve("beside").resolve(file), bytes));
        } else {
          content.putAll(classes);
        }
      } else {
        content.put(entry, entries.get(at + 1).getBytes(UTF_8));
      }
    }
    return Files.write(folder.resolve(name + ".jar"), Jars.packed(content));
  }
}
