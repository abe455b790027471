package setup;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class OrderedTest {
  static int count;

  @Test
  @Order(1)
  void adds() {
    count += Steps.ordered();
  }

  @Test
  @Order(3)
  void counts() {
    assertEquals(49, count);
  }
}
