package hotel;

import io.micronaut.context.annotation.Value;
import jakarta.annotation.PostConstruct;
import jakarta.inject.Singleton;

@Singleton
public class Prices {
  @Value("${hotel.rate}")
  int rate;

  private int cleaning;

  @PostConstruct
  void open() {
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
