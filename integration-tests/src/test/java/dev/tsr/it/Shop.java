package dev.tsr.it;

import dev.tsr.it.harness.BuildTool;
import dev.tsr.it.harness.Project;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The facts of {@code projects/shop}: three quick tests cover all that two slow ones do. */
public final class Shop {
  public static final String ROUNDING = "shop.PriceTest#roundsHalfUp";
  public static final String LAST_ITEM = "shop.StockTest#reservesTheLastItem";
  public static final Set<String> DROPPED = Set.of(ROUNDING, LAST_ITEM);
  public static final Set<String> KEPT =
      Set.of(
          "shop.LabelTest#bracketsTheName",
          "shop.PriceTest#addsTaxUnlessFree",
          "shop.StockTest#reservesUntilShort");
  public static final Set<String> ALL =
      Stream.concat(KEPT.stream(), DROPPED.stream()).collect(Collectors.toUnmodifiableSet());

  private Shop() {}

  public static Project fresh(BuildTool tool) {
    return Project.copy("shop", tool);
  }

  public static Project reduced(BuildTool tool) {
    return Project.reduced("shop", tool);
  }

  /** Makes a fault that only {@link #ROUNDING} catches. */
  public static void breakRounding(Project shop) {
    shop.edit("src/main/java/shop/Price.java", " + 50", "");
  }
}
