package cache;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class SignTest {
  @Test
  void isOneAboveZero() {
    assertEquals(1, new Sign().of(7));
  }

  /** Slow, covers nothing new, and no other test needs it. */
  @Test
  void isMinusOneBelowZero() throws InterruptedException {
    Thread.sleep(400);
    assertEquals(-1, new Sign().of(-7));
  }
}
