package dev.tsr.it.safety;

import dev.tsr.it.harness.Exhaustive;
import org.junit.jupiter.api.Test;

class FrameworkSafetyTest {
  @Test
  void noEditHidesAFailureUnderSpringBoot() {
    Fixture.check("safety-spring", 6);
  }

  @Test
  @Exhaustive
  void noEditOfAnEndpointOrAQueryHidesAFailure() {
    Fixture.check("safety-web", 2);
  }

  @Test
  @Exhaustive
  void noEditHidesAFailureUnderQuarkus() {
    Fixture.checkInNewJvms("safety-quarkus", 4);
  }

  @Test
  @Exhaustive
  void noEditHidesAFailureUnderMicronaut() {
    Fixture.checkInNewJvms("safety-micronaut", 4);
  }

  @Test
  @Exhaustive
  void noEditHidesAFailureInKotlin() {
    Fixture.check("safety-kotlin", 15);
  }

  @Test
  @Exhaustive
  void noEditHidesAFailureInGroovy() {
    Fixture.check("safety-groovy", 10);
  }
}
