package bank;

import static org.testng.Assert.assertEquals;

import org.testng.annotations.Test;

public class AccountTest {
  final Bank bank = new Bank();

  int opening() {
    return bank.limit();
  }

  @Test
  public void grows() {
    assertEquals(bank.deposit(opening(), 1), opening() + 1);
  }
}
