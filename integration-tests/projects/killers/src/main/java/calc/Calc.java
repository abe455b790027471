package calc;

public class Calc {
  public static int add(int a, int b) {
    return a + b;
  }

  public static int negate(int a) {
    return -a;
  }
}
