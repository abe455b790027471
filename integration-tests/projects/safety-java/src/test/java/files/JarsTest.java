package files;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

class JarsTest {
  abstract static class Cases {
    @Test
    void manifest() throws Exception {
      assertEquals("1.0", Class.forName("sdk.Client").getPackage().getImplementationVersion());
    }

    @Test
    void besideTheJar() throws Exception {
      assertEquals(
          "near", Class.forName("helper.Helper").getConstructor().newInstance().toString());
    }
  }

  @Nested
  class First extends Cases {}

  @Nested
  class Second extends Cases {}
}
