package calc;

public final class Bill {
  private Bill() {}

  public static int total(Calc calc, int net, int tax) {
    return calc.add(net, tax);
  }
}
