package calc;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class PrimesTest {
  private static int[] primes;

  @BeforeAll
  static void load() {
    primes = new Calc().primes();
  }

  @Test
  void firstTwoMakeFive() {
    assertEquals(5, new Calc().add(primes[0], primes[1]));
  }

  @Test
  void lastTwoMakeEight() {
    assertEquals(8, new Calc().add(primes[1], primes[2]));
  }
}
