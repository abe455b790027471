package bank;

class Cash {
  static int count(int coins) {
    return 5 * coins;
  }
}
