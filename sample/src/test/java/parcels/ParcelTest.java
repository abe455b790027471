package parcels;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ParcelTest {
  @Test
  void aDenseParcelPaysForItsWeight() {
    assertEquals(4000, new Parcel(4000, 20, 20, 10).chargeableGrams());
  }

  @Test
  void aBulkyParcelPaysForItsVolume() {
    assertEquals(12_000, new Parcel(900, 50, 40, 30).chargeableGrams());
  }

  @Test
  void anySideOver120CentimetresIsOversize() {
    assertFalse(new Parcel(900, 120, 10, 10).isOversize());
    assertTrue(new Parcel(900, 10, 10, 121).isOversize());
  }

  @ParameterizedTest
  @CsvSource({"0, 10", "-5, 10", "100, 0"})
  void weightAndSidesMustBePositive(int grams, int side) {
    assertThrows(IllegalArgumentException.class, () -> new Parcel(grams, 10, side, 10));
  }
}
