package hotel;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class KeysTest {
  @Test
  void nameTheFloor() {
    assertEquals("G4", Keys.label(0, 4));
    assertEquals("204", Keys.label(2, 4));
  }
}
