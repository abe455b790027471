package bank;

import static org.testng.Assert.assertEquals;

import org.testng.annotations.Test;

public class SessionTest {
  static volatile int balance;

  @Test
  public void opens() {
    balance = new Bank().deposit(0, 5);
    assertEquals(balance, 5);
  }

  @Test(groups = "funded", dependsOnMethods = "opens")
  public void funds() {
    balance = new Bank().deposit(balance, 5);
    assertEquals(balance, 10);
  }
}
