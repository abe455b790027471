package hotel;

import io.micronaut.http.annotation.Controller;
import io.micronaut.http.annotation.Get;
import jakarta.inject.Inject;

@Controller("/rooms")
public class Rooms {
  @Inject Plan plan;
  @Inject Prices prices;

  @Get("/{id}")
  String show(long id) {
    return plan.findById(id).map(room -> room.name() + ": " + prices.stay(1)).orElse("none");
  }

  @Get("/for/{guests}")
  String sleeping(int guests) {
    return Long.toString(plan.sleeping(guests));
  }
}
