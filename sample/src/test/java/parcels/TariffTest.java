package parcels;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class TariffTest {
  private static Parcel weighing(int grams) {
    return new Parcel(grams, 10, 10, 10);
  }

  @ParameterizedTest
  @CsvSource({"DOMESTIC, 490", "CONTINENTAL, 990", "OVERSEAS, 1990"})
  void theFirstKiloCostsTheBasePrice(Tariff tariff, int cents) {
    assertEquals(cents, tariff.price(weighing(1000)));
  }

  @Test
  void aKiloBegunIsPaidInFull() {
    assertEquals(550, Tariff.DOMESTIC.price(weighing(1001)));
  }

  @Test
  void oversizeCostsExtra() {
    assertEquals(1990, Tariff.DOMESTIC.price(new Parcel(800, 150, 5, 5)));
  }

  @Test
  void freightIsRefused() {
    assertThrows(IllegalArgumentException.class, () -> Tariff.OVERSEAS.price(weighing(31_501)));
  }

  @ParameterizedTest
  @EnumSource
  void aHeavierParcelIsNeverCheaper(Tariff tariff) {
    for (int grams = 2; grams <= 31_500; grams++) {
      assertTrue(tariff.price(weighing(grams)) >= tariff.price(weighing(grams - 1)));
    }
  }
}
