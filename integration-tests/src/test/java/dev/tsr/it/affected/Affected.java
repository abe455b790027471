package dev.tsr.it.affected;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tsr.it.Shop;
import dev.tsr.it.harness.Build;
import dev.tsr.it.harness.BuildTool;
import dev.tsr.it.harness.Project;
import java.io.File;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.io.FileUtils;

/** Projects that build in {@code tsr.mode=affected}, and what the tests expect of their builds. */
final class Affected {
  static final String LEDGER = ".tsr/cache";
  static final String LABEL = "shop.LabelTest#bracketsTheName";
  static final Set<String> PRICE = Set.of("shop.PriceTest#addsTaxUnlessFree", Shop.ROUNDING);
  static final Set<String> STOCK = Set.of("shop.StockTest#reservesUntilShort", Shop.LAST_ITEM);

  private static final Map<BuildTool, CompletableFuture<Project>> LEARNED =
      new ConcurrentHashMap<>();

  private Affected() {}

  static Project project(String name, BuildTool tool) {
    return Project.copy(name, tool).withEnv("TSR_MODE", "affected");
  }

  /** A shop with the ledger of one build, and no build output. Tests share that build. */
  static Project learnedShop(BuildTool tool) {
    return LEARNED
        .computeIfAbsent(tool, key -> CompletableFuture.supplyAsync(() -> learnShop(tool)))
        .join()
        .checkOut("shop");
  }

  private static Project learnShop(BuildTool tool) {
    Project shop = project("shop", tool);
    shop.test().ranExactly(Shop.ALL);
    return shop;
  }

  /** Changes the code of {@code Price.gross}, but not what it returns. */
  static void editPrice(Project shop) {
    shop.edit("src/main/java/shop/Price.java", "(100 + TAX_PERCENT)", "(TAX_PERCENT + 100)");
  }

  /** Changes the code of {@code Label.of}, but not what it returns. */
  static void editLabel(Project shop) {
    shop.edit("src/main/java/shop/Label.java", "+ name +", "+ name.trim() +");
  }

  static void append(Project project, String file, String text) {
    project.write(file, project.read(file) + "\n" + text + "\n");
  }

  static Build ranNothing(Build build) {
    build.passes().ranExactly(Set.of()).says("tsr: no test is affected");
    assertThat(testJvms(build)).as(build::output).isZero();
    return build;
  }

  /** Every JVM announces the harness's options, and the first is the build tool's own. */
  static int testJvms(Build build) {
    return build.output().split("Picked up JAVA_TOOL_OPTIONS", -1).length - 2;
  }

  static List<File> ledgerFiles(Project project) {
    return FileUtils.listFiles(project.path(LEDGER).toFile(), null, true).stream()
        .filter(file -> !file.getName().startsWith("."))
        .sorted()
        .toList();
  }
}
