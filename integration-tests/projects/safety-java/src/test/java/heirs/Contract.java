package heirs;

import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

/** Its nested classes run once in each subclass. */
abstract class Contract {
  abstract int size();

  @Nested
  class Sized {
    @Test
    void isPositive() {
      assertTrue(size() > 0);
    }

    @Nested
    class Deeper {
      @Test
      void isOdd() {
        assertTrue(size() % 2 == 1);
      }

      @Test
      void asksNothing() {
        assertTrue(Integer.parseInt("1") > 0);
      }
    }
  }
}
