package dev.tsr.it.trimming;

import static dev.tsr.it.Shop.ALL;
import static dev.tsr.it.Shop.KEPT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tsr.it.Shop;
import dev.tsr.it.harness.BuildTool;
import dev.tsr.it.harness.EachToolIfExhaustive;
import dev.tsr.it.harness.Exhaustive;
import dev.tsr.it.harness.Goal;
import dev.tsr.it.harness.Io;
import dev.tsr.it.harness.Maven;
import dev.tsr.it.harness.Project;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** A build that passes without tsr passes with it, whatever goes wrong inside. */
class MishapsTest {
  @Test
  @Exhaustive
  void aNameThatTheLocaleCannotSpellFailsNothing() throws Exception {
    Project shop = Shop.reduced(Maven.current());
    shop.run("test-compile").passes();
    // Through the shell, since this JVM may be unable to spell it too.
    String touch = "touch \"$(printf 'target/classes/donn\\303\\251es.txt')\"";
    assertThat(
            new ProcessBuilder("sh", "-c", touch)
                .directory(shop.path("").toFile())
                .start()
                .waitFor())
        .isZero();
    Project plain = shop.withEnv("LC_ALL", "C");
    assertThat(plain.test().ran()).containsAll(KEPT);
    plain.test("tsr.mode=affected");
  }

  @Exhaustive
  @Test
  void filesThatCannotBeReadFailNothing() {
    Project shop = Shop.reduced(Maven.current());
    shop.run("test-compile").passes();
    Io.run(() -> Files.createSymbolicLink(shop.output("classes/gone.txt"), Path.of("nowhere")));
    Io.run(
        () -> Files.createSymbolicLink(shop.output("classes/Loop.class"), Path.of("Loop.class")));
    assertThat(shop.run("surefire:test").passes().ran()).containsAll(KEPT);
  }

  @EachToolIfExhaustive
  void aBuildFolderThatCannotBeWrittenRunsAllTests(BuildTool tool) {
    Project shop = Shop.reduced(tool);
    shop.write(tool.buildFolder() + "/tsr", "A file is in the way, even for root.");
    shop.test().ranExactly(ALL).says("tsr: all tests run");
  }

  @Test
  @Exhaustive
  void aQuoteInTheProjectsPathTrims() {
    Shop.reduced(Maven.current()).checkOut("the \"shop\"").test().ranExactly(KEPT);
  }

  @Test
  void reducingRefusesAtOnceWhatItCouldNotStore() {
    Project shop = Shop.reduced(Maven.current());
    shop.edit(".tsr/selection.json", "\"version\": 2", "\"version\": 3");
    shop.run(Goal.REDUCE).fails().says("upgrade tsr").doesNotSay("Running shop.");
    assertThat(shop.read(".tsr/selection.json")).contains("\"version\": 3");

    shop.delete(".tsr");
    shop.write(".tsr", "");
    shop.run(Goal.REDUCE).fails().says("cannot write").doesNotSay("Running shop.");
  }
}
