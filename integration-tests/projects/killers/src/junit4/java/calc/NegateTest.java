package calc;

import static org.junit.Assert.assertEquals;

import java.util.Arrays;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;

@RunWith(Parameterized.class)
public class NegateTest {
  @Parameterized.Parameter public int value;

  @Parameterized.Parameters(name = "a|{0}")
  public static Iterable<Object[]> values() {
    return Arrays.asList(new Object[][] {{0}, {2}});
  }

  @Test
  public void flips() {
    assertEquals(-value, Calc.negate(value));
  }
}
