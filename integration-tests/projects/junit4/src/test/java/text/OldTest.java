package text;

import junit.framework.TestCase;

public class OldTest extends TestCase {
  public void testFirst() {
    assertEquals('a', new Text().first("ab"));
  }

  public void testTrim() {
    assertEquals("", new Text().trim(" "));
  }
}
