package basket;

public final class Basket {
  public int add(int count) {
    return count + 1;
  }

  public int eat(int count) {
    return count - 1;
  }
}
