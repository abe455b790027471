package code;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import org.junit.jupiter.api.Disabled;
import org.junit.jupiter.api.Test;

class SumsTest {
  @Test
  void twice() {
    assertEquals(4, Sums.twice(2));
  }

  @Test
  void lambda() {
    assertEquals(3, Sums.viaLambda(2));
  }

  @Test
  void anonymous() {
    assertEquals(7, Sums.viaAnonymous());
  }

  @Test
  void small() {
    assertEquals(3, Sums.weight(Sums.Size.SMALL));
  }

  @Test
  void large() {
    assertEquals(9, Sums.weight(Sums.Size.LARGE));
  }

  @Test
  void constant() {
    assertEquals(10, Sums.LIMIT);
  }

  @Test
  void exception() {
    assertThrows(IllegalStateException.class, Sums::passesOn);
  }

  @Test
  void otherThread() {
    assertEquals(4, java.util.concurrent.CompletableFuture.supplyAsync(() -> Sums.twice(2)).join());
  }

  @Disabled
  @Test
  void disabled() {
    assertEquals(5, Sums.twice(2));
  }

  void notYetATest() {
    assertEquals(6, Sums.twice(2));
  }
}
