package text;

import static org.junit.Assert.assertEquals;

import org.junit.Test;

public class TextTest {
  private final Text text = new Text();

  @Test
  public void trimsAndQuotes() {
    assertEquals("'a'", text.quote(text.trim(text.pad("a"))));
  }

  @Test
  public void trims() {
    assertEquals("a", text.trim(" a"));
  }
}
