package bank;

class Day {
  static boolean open;
}
