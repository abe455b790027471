package text;

import static org.junit.Assert.assertEquals;

import org.junit.BeforeClass;
import org.junit.Test;

public class QuoteTest {
  @BeforeClass
  public static void setUp() {
    System.out.println("QuoteTest sets up");
  }

  @Test
  public void quotes() {
    assertEquals("'a'", new Text().quote("a"));
  }
}
