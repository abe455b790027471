package lost;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

class LoaderTest {
  abstract static class Cases {
    @Test
    void loads() throws Exception {
      assertEquals(
          Object.class, getClass().getClassLoader().loadClass("lost.Hidden").getSuperclass());
    }
  }

  @Nested
  class First extends Cases {}

  @Nested
  class Second extends Cases {}
}
