package shop;

/** Used only while a test class is set up. */
public class Warehouse {
  public int capacity() {
    return 10;
  }
}
