package shop;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class PriceTest {
  @Test
  void addsTaxUnlessFree() {
    assertEquals(120, new Price().gross(100, false));
    assertEquals(100, new Price().gross(100, true));
  }

  /** Slow, covers nothing new, and is the only check of rounding. */
  @Test
  @Tag("rounding")
  void roundsHalfUp() throws InterruptedException {
    Thread.sleep(250);
    assertEquals(5, new Price().gross(4, false));
  }
}
