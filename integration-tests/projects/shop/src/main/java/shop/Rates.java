package shop;

/** Used only by a static initialiser. */
public class Rates {
  public static int standard() {
    return 20;
  }
}
