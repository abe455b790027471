package bank;

import static org.testng.Assert.assertEquals;

import org.testng.annotations.Test;

public class WithdrawalTest {
  @Test(dependsOnGroups = "funded")
  public void withdraws() {
    assertEquals(new Bank().withdraw(SessionTest.balance, 1), 9);
  }
}
