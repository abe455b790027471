package dev.tsr.it.maven;

import static dev.tsr.it.Shop.ALL;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tsr.it.Shop;
import dev.tsr.it.harness.Maven;
import dev.tsr.it.harness.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class ReadmeTest {
  @Test
  void theReadmesPluginBlockAndCommandsLearnSkipAndRunEverything() throws IOException {
    String readme = Files.readString(Path.of("../README.md"));
    String block =
        Pattern.compile("(?s)```xml\n(.*?)```")
            .matcher(readme)
            .results()
            .findFirst()
            .orElseThrow()
            .group(1);
    Project shop = Pom.withPlugins(Shop.fresh(Maven.current()), block);
    shop.write(".mvn/maven.config", "-DwithoutTsr");

    List<Set<String>> ran =
        Pattern.compile("(?m)^mvn (\\S+)([^#\n]*)")
            .matcher(readme)
            .results()
            .map(line -> shop.run(line.group(1), arguments(line.group(2))).passes().ran())
            .toList();
    assertThat(ran).containsExactly(ALL, Set.of(), ALL);
  }

  private static String[] arguments(String line) {
    return line.isBlank() ? new String[0] : line.trim().split(" +");
  }
}
