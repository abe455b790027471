package shop;

public class Price {
  private static final int TAX_PERCENT = Rates.STANDARD;

  public int gross(int net, boolean taxFree) {
    if (taxFree) {
      return net;
    }
    return (net * (100 + TAX_PERCENT) + 50) / 100;
  }
}
