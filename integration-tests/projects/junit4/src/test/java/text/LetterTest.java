package text;

import static org.junit.Assert.assertEquals;

import org.junit.Test;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;

@RunWith(Parameterized.class)
public class LetterTest {
  @Parameterized.Parameter public String letter;

  @Parameterized.Parameters(name = "{index}: {0}")
  public static Object[] letters() {
    return new Object[] {"a", "(b)"};
  }

  @Test
  public void doubles() {
    assertEquals(letter + letter, new Text().twice(letter));
  }

  @Test
  public void trims() {
    assertEquals(letter, new Text().trim(letter));
  }
}
