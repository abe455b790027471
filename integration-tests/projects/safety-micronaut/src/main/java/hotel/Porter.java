package hotel;

import io.micronaut.cache.annotation.Cacheable;
import jakarta.annotation.PostConstruct;
import jakarta.inject.Singleton;

/** It is made when it is first asked for, and remembers what it has done. */
@Singleton
public class Porter {
  private String greeting;
  private int bags;

  @PostConstruct
  void arrive() {
    greeting = "Hello";
  }

  public String greet(String name) {
    return greeting + ", " + name;
  }

  public int carry(int more) {
    bags += more;
    return bags;
  }

  @Cacheable("weather")
  public String forecast(String day) {
    return "sun";
  }
}
