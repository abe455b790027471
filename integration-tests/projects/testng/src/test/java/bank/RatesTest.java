package bank;

import static org.testng.Assert.assertEquals;

import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

public class RatesTest {
  @DataProvider(parallel = true)
  public Object[][] balances() {
    return new Object[][] {{100}, {200}};
  }

  @Test(dataProvider = "balances")
  public void earns(int balance) {
    assertEquals(new Bank().interest(balance) * 100, balance);
  }

  @Test(dataProvider = "balances")
  public void deposits(int balance) {
    assertEquals(new Bank().deposit(balance, 0), balance);
  }
}
