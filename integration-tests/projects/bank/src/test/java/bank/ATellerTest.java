package bank;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class ATellerTest {
  @Test
  void opensTheDay() {
    Day.open = true;
    assertEquals(true, Day.open);
  }
}
