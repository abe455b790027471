package sets;

public final class Bits {
  public int union(int a, int b) {
    return a | b;
  }

  public int flip(int a) {
    return ~a;
  }

  public int common(int a, int b) {
    return a & b;
  }
}
