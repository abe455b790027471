package parcels;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class VanLoaderTest {
  private final VanLoader loader = new VanLoader(100_000);

  private static List<Parcel> kilos(Integer... weights) {
    return Stream.of(weights).map(weight -> new Parcel(weight * 1000, 30, 30, 30)).toList();
  }

  @Test
  void noParcelsNeedNoVan() {
    assertEquals(List.of(), loader.load(List.of()));
  }

  @Test
  void aVanIsFilledToTheLastGram() {
    assertEquals(1, loader.load(kilos(60, 40)).size());
  }

  @Test
  void lightParcelsFillTheGaps() {
    assertEquals(List.of(kilos(70, 30), kilos(60, 40)), loader.load(kilos(30, 40, 60, 70)));
  }

  @Test
  void aParcelOverThePayloadIsRefused() {
    assertThrows(IllegalArgumentException.class, () -> loader.load(kilos(101)));
  }

  @Test
  void aPeakDayOverloadsNoVanAndLeavesNothingBehind() {
    List<Parcel> parcels =
        new Random(1)
            .ints(120_000, 200, 31_500)
            .mapToObj(grams -> new Parcel(grams, 30, 30, 30))
            .toList();
    int loaded = 0;
    for (List<Parcel> van : loader.load(parcels)) {
      assertTrue(van.stream().mapToInt(Parcel::grams).sum() <= loader.payloadGrams());
      loaded += van.size();
    }
    assertEquals(parcels.size(), loaded);
  }
}
