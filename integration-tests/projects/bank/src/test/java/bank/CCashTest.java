package bank;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class CCashTest {
  @Test
  void countsCoins() {
    assertEquals(10, Cash.count(2));
  }
}
