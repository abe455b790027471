package bank;

public final class Bank {
  public int deposit(int balance, int sum) {
    return balance + sum;
  }

  public int withdraw(int balance, int sum) {
    return balance - sum;
  }

  public int interest(int balance) {
    return balance / 100;
  }

  public int fee() {
    return 2;
  }

  public int limit() {
    return 500;
  }
}
