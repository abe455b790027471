package hotel;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import io.micronaut.test.extensions.junit5.annotation.MicronautTest;
import jakarta.inject.Inject;
import org.junit.jupiter.api.Test;

@MicronautTest
class StayTest {
  @Inject Prices prices;
  @Inject Register register;

  @Test
  void aNightIncludesTheCleaning() {
    assertEquals(95, prices.stay(1));
  }

  @Test
  void theSeventhNightIsFree() {
    assertEquals(prices.stay(6), prices.stay(7));
  }

  @Test
  void childrenEatForLess() {
    assertEquals(29, prices.breakfast(2, 1));
  }

  @Test
  void isPaidInEuros() {
    assertEquals("EUR", prices.currency());
  }

  @Test
  void eveIsNoGuest() {
    assertFalse(register.existsById("Eve"));
  }
}
