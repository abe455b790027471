package hotel;

import io.micronaut.context.event.StartupEvent;
import io.micronaut.runtime.event.annotation.EventListener;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;

@Singleton
public class Opening {
  @Inject Plan plan;

  @EventListener
  void furnish(StartupEvent start) {
    plan.deleteAll();
    plan.save(new Room(1L, "Attic", 1));
    plan.save(new Room(2L, "Garden", 3));
  }
}
