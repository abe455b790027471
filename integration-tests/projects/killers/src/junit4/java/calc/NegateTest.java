package calc;

import static org.junit.Assert.assertEquals;

import java.io.File;
import java.io.IOException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;

@RunWith(Parameterized.class)
public class NegateTest {
  @Parameterized.Parameter public int value;

  @Parameterized.Parameters(name = "a|{0}")
  public static Iterable<Object[]> values() throws IOException {
    File.createTempFile("values-listed", "", new File("target"));
    return IntStream.range(0, 100).mapToObj(n -> new Object[] {n}).collect(Collectors.toList());
  }

  @Test
  public void flips() {
    assertEquals(-value, Calc.negate(value));
  }
}
