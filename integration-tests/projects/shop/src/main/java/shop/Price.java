package shop;

public class Price {
  public int gross(int net, boolean taxFree) {
    if (taxFree) {
      return net;
    }
    return (net * 120 + 50) / 100;
  }
}
