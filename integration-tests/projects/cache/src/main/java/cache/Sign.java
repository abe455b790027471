package cache;

public class Sign {
  public int of(int n) {
    return Integer.signum(n);
  }
}
