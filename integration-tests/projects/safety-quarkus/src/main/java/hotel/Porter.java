package hotel;

import io.quarkus.cache.CacheResult;
import jakarta.annotation.PostConstruct;
import jakarta.enterprise.context.ApplicationScoped;

/** It is made when it is first asked for, and remembers what it has done. */
@ApplicationScoped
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

  @CacheResult(cacheName = "weather")
  public String forecast(String day) {
    return "sun";
  }
}
