package calc;

import static org.junit.Assert.assertEquals;

import java.io.File;
import java.io.IOException;
import org.junit.BeforeClass;
import org.junit.Test;
import org.junit.experimental.categories.Category;

public class AddTest {
  @BeforeClass
  public static void needsTheBuildsSettings() {
    assertEquals("one, \"two\" #3", System.getProperty("greeting"));
    assertEquals("hello", System.getenv("GREETING"));
  }

  @Test
  public void small() {
    assertEquals(3, Calc.add(1, 2));
  }

  @Test
  public void zero() {
    assertEquals(5, Calc.add(5, 0));
  }

  @Test
  @Category(Manual.class)
  public void excluded() throws IOException {
    new File("excluded-test-ran").createNewFile();
  }
}
