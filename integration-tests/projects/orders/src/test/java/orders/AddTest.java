package orders;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class AddTest {
  @Test
  void adds() throws Exception {
    assertEquals(true, Orders.add(Database.open()) > 0);
  }
}
