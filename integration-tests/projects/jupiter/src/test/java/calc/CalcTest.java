package calc;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CalcTest {
  private final Calc calc = new Calc();

  @Test
  void addsAndSubtracts() {
    assertEquals(1, calc.subtract(calc.add(1, 2), 2));
  }

  @Test
  void adds() {
    assertEquals(3, calc.add(1, 2));
  }

  @ParameterizedTest(name = "adds[{index}]")
  @ValueSource(ints = {1, 2})
  void adds(int a) {
    assertEquals(a + 1, calc.add(a, 1));
  }

  @ParameterizedTest(name = "negates[{index}]")
  @ValueSource(ints = {1, 2})
  void negates(int a) {
    assertEquals(-a, calc.negate(a));
  }

  @TestFactory
  Stream<DynamicTest> sums() {
    return Stream.of(1, 2)
        .map(
            a -> DynamicTest.dynamicTest("sums[" + a + "]", () -> assertEquals(a, calc.add(a, 0))));
  }

  @TestFactory
  Stream<DynamicTest> doubles() {
    return Stream.of(1, 2)
        .map(
            a ->
                DynamicTest.dynamicTest(
                    "doubles[" + a + "]", () -> assertEquals(a + a, calc.twice(a))));
  }

  @Nested
  class Zero {
    @Test
    void adds() {
      assertEquals(0, calc.add(0, 0));
    }

    @Test
    void halves() {
      assertEquals(0, calc.half(0));
    }
  }
}
