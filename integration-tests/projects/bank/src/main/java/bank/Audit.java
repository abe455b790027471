package bank;

class Audit {
  static String report() {
    return "open: " + Day.open;
  }
}
