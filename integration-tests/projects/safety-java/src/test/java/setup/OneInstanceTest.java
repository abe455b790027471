package setup;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class OneInstanceTest {
  private int kept;

  private int value() {
    if (kept == 0) {
      kept = Steps.instance();
    }
    return kept;
  }

  @Test
  void one() {
    assertEquals(50, value());
  }

  @Test
  void two() {
    assertEquals(50, value());
  }
}
