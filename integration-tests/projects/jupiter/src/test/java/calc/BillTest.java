package calc;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;

import org.junit.jupiter.api.Test;

class BillTest {
  @Test
  void asksTheCalculator() {
    Calc calc = mock(Calc.class);
    when(calc.add(1, 2)).thenReturn(7);
    assertEquals(7, Bill.total(calc, 1, 2));
  }
}
