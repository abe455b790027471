package calc;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.File;
import java.io.IOException;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class AddTest {
  @BeforeAll
  static void needsTheBuildsSettings() {
    assertEquals("one, \"two\" #3", System.getProperty("greeting"));
    assertEquals("hello", System.getenv("GREETING"));
  }

  @Test
  void small() {
    assertEquals(3, Calc.add(1, 2));
  }

  @TestFactory
  Stream<DynamicTest> zero() {
    return Stream.of(0, 5).map(a -> dynamicTest("a", () -> assertEquals(a, Calc.add(a, 0))));
  }

  @Test
  @Tag("calc.Manual")
  void excluded() throws IOException {
    new File("excluded-test-ran").createNewFile();
  }
}
