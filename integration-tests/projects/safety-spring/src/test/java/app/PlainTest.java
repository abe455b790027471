package app;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.mockito.Mockito.mock;

import org.junit.jupiter.api.Test;

class PlainTest {
  @Test
  void needsNoContext() {
    assertEquals(64, Seeds.plain());
  }

  @Test
  void mocks() {
    assertNull(mock(Till.class).label("x"));
  }

  @Test
  void mocksAgain() {
    assertEquals(0, mock(Till.class).weight());
  }
}
