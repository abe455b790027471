package calc;

import java.util.function.IntUnaryOperator;

class AddZeroTest extends KeepsOne {
  @Override
  IntUnaryOperator operation() {
    return a -> new Calc().add(a, 0);
  }
}
