package orders;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class LabelTest {
  @Test
  void needsNoDatabase() throws Exception {
    assertEquals("orders", Orders.label());
  }
}
