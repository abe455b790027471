package calc;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class StepsTest {
  private static int value;

  @Test
  @Order(1)
  void adds() {
    value = new Calc().add(1, 2);
    assertEquals(3, value);
  }

  @Test
  @Order(2)
  void squares() {
    assertEquals(9, new Calc().square(value));
  }
}
