package calc;

import static org.testng.Assert.assertEquals;

import java.io.File;
import java.io.IOException;
import java.util.stream.IntStream;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

public class NegateTest {
  @DataProvider
  public Object[] values() throws IOException {
    File.createTempFile("values-listed", "", new File("target"));
    return IntStream.range(0, 100).boxed().toArray();
  }

  @Test(dataProvider = "values")
  public void flips(int value) {
    assertEquals(Calc.negate(value), -value);
  }
}
