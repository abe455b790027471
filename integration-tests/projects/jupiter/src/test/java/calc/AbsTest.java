package calc;

import java.util.function.IntUnaryOperator;

class AbsTest extends KeepsOne {
  @Override
  IntUnaryOperator operation() {
    return new Calc()::abs;
  }
}
