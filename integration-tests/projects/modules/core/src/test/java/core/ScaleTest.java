package core;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class ScaleTest {
  @Test
  void passesAndFails() {
    assertEquals("pass", new Scale().grade(90));
    assertEquals("fail", new Scale().grade(10));
  }

  @Test
  void passesFullMarks() throws InterruptedException {
    Thread.sleep(250);
    assertEquals("pass", new Scale().grade(100));
  }
}
