package bank;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class BAuditTest {
  @Test
  void findsTheDayOpen() {
    assertEquals("open: true", Audit.report());
  }
}
