package shop;

/** Runs nothing but its static initialiser. */
public class Rates {
  public static final int STANDARD = Integer.parseInt("20");
}
