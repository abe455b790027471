package calc;

public final class Calc {
  public int add(int a, int b) {
    return a + b;
  }

  public int subtract(int a, int b) {
    return a - b;
  }

  public int negate(int a) {
    return -a;
  }

  public int twice(int a) {
    return 2 * a;
  }

  public int half(int a) {
    return a / 2;
  }

  public int square(int a) {
    return a * a;
  }

  public int abs(int a) {
    return Math.abs(a);
  }

  public int[] primes() {
    return new int[] {2, 3, 5};
  }
}
