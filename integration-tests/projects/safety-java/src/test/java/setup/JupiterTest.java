package setup;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class JupiterTest {
  static int prepared;

  @BeforeAll
  static void prepare() {
    prepared = Steps.beforeAll();
  }

  @AfterAll
  static void check() {
    assertEquals(42, Steps.afterAll());
  }

  static IntStream numbers() {
    return IntStream.of(Steps.arguments());
  }

  @Test
  void one() {
    assertEquals(41, prepared);
  }

  @ParameterizedTest
  @MethodSource("numbers")
  void fromMethod(int number) {
    assertEquals(43, number);
  }

  @ParameterizedTest
  @EnumSource
  void fromEnum(Steps.Colour colour) {
    assertTrue(colour.name().length() < 5);
  }

  @ParameterizedTest
  @CsvFileSource(resources = "rows.csv")
  void fromFile(int row) {
    assertEquals(1, row);
  }

  @ParameterizedTest
  @CsvFileSource(resources = "rows.csv")
  void fromSameFile(int row) {
    assertEquals(1, row);
  }

  @TestFactory
  Stream<DynamicTest> made() {
    return Stream.of(Steps.dynamic())
        .map(number -> DynamicTest.dynamicTest("made", () -> assertEquals(51, number)));
  }

  @Nested
  class Inner {
    @Test
    void two() {
      assertEquals(41, prepared);
    }
  }

  @Nested
  @EnabledIf("setup.Steps#enabled")
  class Off {
    @Test
    void fails() {
      assertEquals(0, prepared);
    }
  }
}
