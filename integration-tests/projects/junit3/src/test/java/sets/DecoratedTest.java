package sets;

import junit.extensions.TestSetup;
import junit.framework.Test;
import junit.framework.TestCase;
import junit.framework.TestSuite;

public class DecoratedTest extends TestCase {
  public static Test suite() {
    return new TestSetup(new TestSuite(DecoratedTest.class));
  }

  public void testFlip() {
    assertEquals(0, new Bits().flip(-1));
  }
}
