package calc;

import static org.testng.Assert.assertEquals;

import java.io.File;
import java.io.IOException;
import org.testng.annotations.BeforeClass;
import org.testng.annotations.Test;

public class AddTest {
  @BeforeClass
  public void needsTheBuildsSettings() {
    assertEquals(System.getProperty("greeting"), "one, \"two\" #3");
    assertEquals(System.getenv("GREETING"), "hello");
  }

  @Test
  public void small() {
    assertEquals(Calc.add(1, 2), 3);
  }

  @Test
  public void zero() {
    assertEquals(Calc.add(5, 0), 5);
  }

  @Test(groups = "calc.Manual")
  public void excluded() throws IOException {
    new File("excluded-test-ran").createNewFile();
  }
}
