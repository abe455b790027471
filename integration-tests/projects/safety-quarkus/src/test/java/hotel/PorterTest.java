package hotel;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import jakarta.inject.Provider;
import org.junit.jupiter.api.Test;

@QuarkusTest
class PorterTest {
  @Inject Provider<Porter> porter;

  @Test
  void greetsAda() {
    assertEquals("Hello, Ada", porter.get().greet("Ada"));
  }

  @Test
  void greetsBob() {
    assertEquals("Hello, Bob", porter.get().greet("Bob"));
  }

  @Test
  void carriesABag() {
    assertTrue(porter.get().carry(1) < 5);
  }

  @Test
  void carriesTwoBags() {
    assertTrue(porter.get().carry(2) < 5);
  }

  @Test
  void expectsSun() {
    assertEquals("sun", porter.get().forecast("Monday"));
  }

  @Test
  void stillExpectsSun() {
    assertEquals("sun", porter.get().forecast("Monday"));
  }
}
