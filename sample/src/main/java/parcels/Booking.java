package parcels;

import java.io.IOException;

/** Books a parcel with a carrier, waiting twice as long after each failure. */
public record Booking(Carrier carrier, int attempts) {
  public interface Carrier {
    String book(Parcel parcel) throws IOException;
  }

  private static final long FIRST_WAIT_MILLIS = 100;

  public TrackingCode place(Parcel parcel) throws IOException, InterruptedException {
    for (int attempt = 1; ; attempt++) {
      try {
        return TrackingCode.parse(carrier.book(parcel));
      } catch (IOException e) {
        if (attempt == attempts) {
          throw new IOException("the carrier failed " + attempts + " times", e);
        }
        Thread.sleep(FIRST_WAIT_MILLIS << (attempt - 1));
      }
    }
  }
}
