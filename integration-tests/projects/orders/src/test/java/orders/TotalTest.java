package orders;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class TotalTest {
  @Test
  void sumsUp() throws Exception {
    assertEquals(true, Orders.total(Database.open()) <= 5);
  }
}
