package parcels;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import org.junit.jupiter.api.Test;

class BookingTest {
  private static final String CODE = "CP473124829DE";

  private int calls;

  private TrackingCode book(int attempts, int outages) throws Exception {
    Booking.Carrier carrier =
        parcel -> {
          if (++calls <= outages) {
            throw new IOException("service unavailable");
          }
          return CODE;
        };
    return new Booking(carrier, attempts).place(new Parcel(500, 20, 15, 10));
  }

  @Test
  void aHealthyCarrierIsCalledOnce() throws Exception {
    assertEquals(CODE, book(3, 0).toString());
    assertEquals(1, calls);
  }

  @Test
  void oneFailureIsTriedAgain() throws Exception {
    assertEquals(CODE, book(3, 1).toString());
  }

  @Test
  void aLongOutageIsSatOut() throws Exception {
    assertEquals(CODE, book(5, 4).toString());
    assertEquals(5, calls);
  }

  @Test
  void theLastFailureIsReported() {
    IOException failure = assertThrows(IOException.class, () -> book(2, 2));
    assertEquals("service unavailable", failure.getCause().getMessage());
  }

  @Test
  void noMoreAttemptsAreMadeThanAllowed() {
    assertThrows(IOException.class, () -> book(4, 9));
    assertEquals(4, calls);
  }
}
