package app;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class LetterTest {
  @Test
  void namesThePupil() {
    assertEquals("A: pass", new Letter().to("A", 90));
  }

  /** Slow, and covers something new only in the sibling module. */
  @Test
  void reportsAFailure() throws InterruptedException {
    Thread.sleep(250);
    assertEquals("B: fail", new Letter().to("B", 10));
  }

  /** Slow, covers nothing new, and is the only check of the sibling's boundary. */
  @Test
  void passesAtHalfMarks() throws InterruptedException {
    Thread.sleep(250);
    assertEquals("C: pass", new Letter().to("C", 50));
  }
}
