package parcels;

/** A parcel's weight in grams and its sides in centimetres. */
public record Parcel(int grams, int length, int width, int height) {
  private static final int CUBIC_CENTIMETRES_PER_KILO = 5000;

  public Parcel {
    if (grams <= 0 || Math.min(length, Math.min(width, height)) <= 0) {
      throw new IllegalArgumentException("a parcel has a weight and three sides");
    }
  }

  /** Light but bulky parcels pay for the room that they take. */
  public int chargeableGrams() {
    return Math.max(grams, length * width * height * 1000 / CUBIC_CENTIMETRES_PER_KILO);
  }

  public boolean isOversize() {
    return Math.max(length, Math.max(width, height)) > 120;
  }
}
