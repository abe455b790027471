package shop;

public class Stock extends Counted {
  public Stock(int items) {
    left = items;
  }

  public boolean reserve(int count) {
    if (count > left) {
      return false;
    }
    left -= count;
    return true;
  }
}
