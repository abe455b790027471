package calc;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.File;
import java.io.IOException;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class NegateTest {
  static IntStream values() throws IOException {
    File.createTempFile("values-listed", "", new File("target"));
    return IntStream.range(0, 100);
  }

  @ParameterizedTest
  @MethodSource("values")
  void flips(int value) {
    assertEquals(-value, Calc.negate(value));
  }
}
