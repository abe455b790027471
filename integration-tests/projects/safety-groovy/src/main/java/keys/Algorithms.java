package keys;

/** It is built once, by reflection, and tests read its private members by name. */
public class Algorithms {
  private static final String PADDING = "oaep";

  private final int bits = Integer.parseInt("256");

  public String describe(Object what) {
    return "object";
  }
}
