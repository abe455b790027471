package calc;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.function.IntUnaryOperator;
import org.junit.jupiter.api.Test;

abstract class KeepsOne {
  abstract IntUnaryOperator operation();

  @Test
  void keepsOne() {
    assertEquals(1, operation().applyAsInt(1));
  }
}
