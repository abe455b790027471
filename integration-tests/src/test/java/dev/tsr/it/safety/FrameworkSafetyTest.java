package dev.tsr.it.safety;

import org.junit.jupiter.api.Test;

class FrameworkSafetyTest {
  @Test
  void noEditHidesAFailureUnderSpringBoot() {
    Fixture.check("safety-spring", 6);
  }

  @Test
  void noEditHidesAFailureInKotlin() {
    Fixture.check("safety-kotlin", 15);
  }

  @Test
  void noEditHidesAFailureInGroovy() {
    Fixture.check("safety-groovy", 10);
  }
}
