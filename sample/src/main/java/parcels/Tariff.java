package parcels;

/** Prices in cents: a base for the first kilo, and a rate for each further kilo begun. */
public enum Tariff {
  DOMESTIC(490, 60),
  CONTINENTAL(990, 180),
  OVERSEAS(1990, 750);

  private static final int MAX_GRAMS = 31_500;
  private static final int OVERSIZE_CENTS = 1500;

  private final int base;
  private final int perKilo;

  Tariff(int base, int perKilo) {
    this.base = base;
    this.perKilo = perKilo;
  }

  public int price(Parcel parcel) {
    if (parcel.grams() > MAX_GRAMS) {
      throw new IllegalArgumentException("over 31.5 kg goes as freight");
    }
    int furtherKilos = (parcel.chargeableGrams() - 1) / 1000;
    return base + furtherKilos * perKilo + (parcel.isOversize() ? OVERSIZE_CENTS : 0);
  }
}
