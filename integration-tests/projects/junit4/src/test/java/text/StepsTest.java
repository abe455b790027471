package text;

import static org.junit.Assert.assertEquals;

import org.junit.FixMethodOrder;
import org.junit.Test;
import org.junit.runners.MethodSorters;

@FixMethodOrder(MethodSorters.NAME_ASCENDING)
public class StepsTest {
  @Test
  public void step1() {
    assertEquals("a", new Text().trim("a "));
  }

  @Test
  public void step2() {
    assertEquals(1, new Text().length("a"));
  }
}
