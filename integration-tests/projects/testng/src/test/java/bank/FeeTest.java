package bank;

import static org.testng.Assert.assertEquals;

import org.testng.annotations.DataProvider;
import org.testng.annotations.Factory;
import org.testng.annotations.Test;

public class FeeTest {
  private final int balance;

  @Factory(dataProvider = "balances")
  public FeeTest(int balance) {
    this.balance = balance;
  }

  @DataProvider
  public static Object[][] balances() {
    return new Object[][] {{1}, {2}};
  }

  @Test
  public void charges() {
    assertEquals(balance + new Bank().fee(), balance + 2);
  }

  @Test
  public void deposits() {
    assertEquals(new Bank().deposit(balance, 0), balance);
  }
}
