package sets;

import junit.framework.TestCase;

public class BitsTest extends TestCase {
  private final Bits bits = new Bits();

  public void testUnion() {
    assertEquals(3, bits.union(1, 2));
  }

  public void testAbsorption() {
    assertEquals(1, bits.common(1, bits.union(1, 2)));
  }
}
