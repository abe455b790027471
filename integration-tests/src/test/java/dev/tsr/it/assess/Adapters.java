package dev.tsr.it.assess;

import dev.tsr.it.harness.Project;
import java.io.IOException;
import java.nio.file.Files;

/** Adapters whose tool is a shell script. */
final class Adapters {
  private Adapters() {}

  static void write(Project project, String name, String gives, String script, String... more) {
    project.write(
        name + ".toml",
        "gives = '%s'%ncommand = ['sh', '-ec', '''%n%s%n''']%n%s"
            .formatted(gives, script, String.join("\n", more)));
  }

  /** A file that a tool left in its folder. */
  static String read(Project project, String file) throws IOException {
    return Files.readString(project.output("tsr/assess/tools").resolve(file));
  }
}
