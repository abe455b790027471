package hotel;

import io.micronaut.http.annotation.Controller;
import io.micronaut.http.annotation.Get;
import io.micronaut.http.annotation.Post;
import jakarta.inject.Inject;

@Controller("/desk")
public class Desk {
  @Inject Register register;

  @Get
  String sign() {
    return "open";
  }

  @Post("/{name}")
  String checkIn(String name) {
    register.save(new Guest(name));
    return "welcome";
  }
}
