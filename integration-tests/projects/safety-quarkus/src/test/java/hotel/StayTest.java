package hotel;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;

import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import org.junit.jupiter.api.Test;

@QuarkusTest
class StayTest {
  @Inject Prices prices;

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
    assertNull(Guest.findById("Eve"));
  }
}
