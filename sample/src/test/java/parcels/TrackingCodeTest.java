package parcels;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TrackingCodeTest {
  @ParameterizedTest
  @CsvSource({"47312482, 9", "0, 5", "8, 0"})
  void theCheckDigitIsAWeightedSumModuloEleven(int serial, int digit) {
    assertEquals(digit, new TrackingCode("CP", serial, "DE").checkDigit());
  }

  @Test
  void shortSerialsArePadded() {
    assertEquals("RR000000425FR", new TrackingCode("RR", 42, "FR").toString());
  }

  @Test
  void everyCodeOfABatchSurvivesPrintingAndScanning() {
    for (int serial = 0; serial < 1_000_000; serial++) {
      TrackingCode code = new TrackingCode("CP", serial, "DE");
      assertEquals(code, TrackingCode.parse(code.toString()));
    }
  }

  @Nested
  class Typed {
    @Test
    void spacesAndSmallLettersAreAccepted() {
      assertEquals(47312482, TrackingCode.parse("cp 473 124 829 de").serial());
    }

    @Test
    void swappedDigitsAreNoticed() {
      assertThrows(IllegalArgumentException.class, () -> TrackingCode.parse("CP743124829DE"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "CP47312482DE", "473124829", "CP473124829DEU"})
    void otherTextIsRefused(String text) {
      assertThrows(IllegalArgumentException.class, () -> TrackingCode.parse(text));
    }
  }
}
