package code;

import java.util.function.IntSupplier;

class Sums {
  static final int LIMIT = 10;

  enum Size {
    SMALL,
    LARGE
  }

  static int twice(int value) {
    return value * 2;
  }

  static int viaLambda(int value) {
    IntSupplier next = () -> value + 1;
    return next.getAsInt();
  }

  static int viaAnonymous() {
    return new IntSupplier() {
      @Override
      public int getAsInt() {
        return 7;
      }
    }.getAsInt();
  }

  static int weight(Size size) {
    switch (size) {
      case SMALL:
        return 3;
      default:
        return 9;
    }
  }

  static int passesOn() {
    return refuses() + 1;
  }

  private static int refuses() {
    throw new IllegalStateException();
  }
}
