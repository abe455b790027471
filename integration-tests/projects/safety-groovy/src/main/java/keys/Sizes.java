package keys;

public class Sizes {
  public static int most = Integer.parseInt("4096");

  public static int least() {
    return 512;
  }
}
