package cache;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

/** JUnit runs methods by the hash of their names, which here is the order of their digits. */
class SquaresTest {
  @Test
  void step1() {
    assertEquals(4, new Squares().of(2));
  }

  /** Slow and covers nothing new, but without it the next test misses the cache. */
  @Test
  void step2() throws InterruptedException {
    Thread.sleep(250);
    assertEquals(9, new Squares().of(3));
  }

  @Test
  void step3() {
    assertEquals(9, new Squares().of(3));
  }
}
