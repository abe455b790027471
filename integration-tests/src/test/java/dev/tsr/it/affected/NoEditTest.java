package dev.tsr.it.affected;

import static dev.tsr.it.affected.Affected.PRICE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tsr.it.Shop;
import dev.tsr.it.harness.BuildTool;
import dev.tsr.it.harness.EachTool;
import dev.tsr.it.harness.Exhaustive;
import dev.tsr.it.harness.Installed;
import dev.tsr.it.harness.Io;
import dev.tsr.it.harness.Maven;
import dev.tsr.it.harness.Project;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** Projects whose builds don't mention tsr. */
class NoEditTest {
  private static final Path RECIPES = Path.of("../docs/ci").toAbsolutePath();
  static final String INIT_SCRIPT = "--init-script=" + RECIPES.resolve("tsr.init.gradle");

  static Project withoutTsr(Project shop) {
    shop.write(".mvn/maven.config", "-DwithoutTsr");
    shop.edit("build.gradle", "id(\"dev.tsr\")", "");
    return shop;
  }

  private static String fromOutside(BuildTool tool) {
    String jar =
        "dev/tsr/tsr-maven-plugin/%s/tsr-maven-plugin-%<s.jar".formatted(Installed.version());
    return tool instanceof Maven
        ? "maven.ext.class.path=" + Installed.repository().resolve(jar)
        : INIT_SCRIPT;
  }

  @EachTool
  void theCommandLineAloneBringsTsrIn(BuildTool tool) {
    Project shop = withoutTsr(Affected.learnedShop(tool));
    Affected.editPrice(shop);
    shop.test(fromOutside(tool)).ranExactly(PRICE);
  }

  @Exhaustive
  @EachTool
  void aBuildThatHasTsrTooIsServedOnce(BuildTool tool) {
    Project shop = Affected.learnedShop(tool);
    Affected.editPrice(shop);
    assertThat(shop.test(fromOutside(tool)).ranExactly(PRICE).output()).containsOnlyOnce("tsr: ");
  }

  @Exhaustive
  @Test
  void aCoreExtensionServesEveryGoal() {
    for (Path home : Installed.paths("it.mavens")) {
      Project shop = withoutTsr(Shop.fresh(new Maven(home)));
      shop.write(
          ".mvn/extensions.xml", Io.get(() -> Files.readString(RECIPES.resolve("extensions.xml"))));
      shop.reduce().doesNotSay("once the POM lists");
      shop.test().ranExactly(Shop.KEPT);
    }
  }
}
