package util;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class NamesTest {
  @Test
  void takesTheFirstLetter() {
    assertEquals("t", new Names().initial("tea"));
  }

  @Test
  void keepsItsCase() throws InterruptedException {
    Thread.sleep(250);
    assertEquals("T", new Names().initial("Tea"));
  }
}
