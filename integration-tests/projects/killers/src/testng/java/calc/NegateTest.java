package calc;

import static org.testng.Assert.assertEquals;

import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

public class NegateTest {
  @DataProvider
  public Object[][] values() {
    return new Object[][] {{0}, {2}};
  }

  @Test(dataProvider = "values")
  public void flips(int value) {
    assertEquals(Calc.negate(value), -value);
  }
}
