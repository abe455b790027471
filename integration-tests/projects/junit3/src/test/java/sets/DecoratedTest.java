package sets;

import junit.extensions.TestSetup;
import junit.framework.Test;
import junit.framework.TestCase;
import junit.framework.TestSuite;

public class DecoratedTest extends TestCase {
  public static Test suite() {
    return new TestSetup(new TestSuite(DecoratedTest.class));
  }

  public void testCommon() {
    assertEquals(0, new Bits().common(1, 2));
  }
}
