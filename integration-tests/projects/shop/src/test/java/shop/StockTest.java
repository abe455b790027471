package shop;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class StockTest {
  private static int capacity;

  @BeforeAll
  static void measure() {
    capacity = new Warehouse().capacity();
  }

  @Test
  void reservesUntilShort() {
    Stock stock = new Stock(capacity);
    assertTrue(stock.reserve(6));
    assertFalse(stock.reserve(6));
  }

  /** Slow, covers nothing new, and is the only check of the boundary. */
  @Test
  void reservesTheLastItem() throws InterruptedException {
    Thread.sleep(250);
    assertTrue(new Stock(capacity).reserve(capacity));
  }
}
