package cache;

import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;

/** JUnit runs methods by the hash of their names, which here is the order of their digits. */
class DoorTest {
  private static final Door SHARED = new Door();

  /** Slow and covers nothing new, but without it the next test fails. */
  @Test
  void step1() throws InterruptedException {
    Thread.sleep(250);
    SHARED.open();
    assertTrue(SHARED.isOpen());
  }

  @Test
  void step2() {
    new Door().open();
    assertTrue(SHARED.isOpen());
  }
}
