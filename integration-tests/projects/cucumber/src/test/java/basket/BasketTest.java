package basket;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class BasketTest {
  @Test
  void adds() {
    assertEquals(1, new Basket().add(0));
  }

  @Test
  void eats() {
    assertEquals(0, new Basket().eat(1));
  }
}
