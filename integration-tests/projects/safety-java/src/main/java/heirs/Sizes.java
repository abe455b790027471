package heirs;

class Sizes {
  static int small() {
    return 1;
  }

  static int large() {
    return 9;
  }
}
