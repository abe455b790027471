package hotel;

import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import org.eclipse.microprofile.config.inject.ConfigProperty;

@ApplicationScoped
public class Prices {
  @ConfigProperty(name = "hotel.rate")
  int rate;

  private int cleaning;

  void open(@Observes StartupEvent start) {
    cleaning = 15;
  }

  int stay(int nights) {
    int paid = nights > 6 ? nights - 1 : nights;
    return paid * rate + cleaning;
  }

  int breakfast(int adults, int children) {
    return adults * 12 + children * 5;
  }

  String currency() {
    return "EUR";
  }
}
