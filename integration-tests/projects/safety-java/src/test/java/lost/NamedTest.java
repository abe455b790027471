package lost;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/** The outer test uses the classes in code, so that their loading alone tells nothing. */
class NamedTest {
  @Test
  void inCode() {
    assertEquals(20, new Parcel().grams());
    assertEquals(2, Weights.ALL.size());
  }

  abstract static class Cases {
    @Test
    void toLoader() throws Exception {
      Class<?> type = getClass().getClassLoader().loadClass("lost.Parcel");
      assertTrue(Cloneable.class.isAssignableFrom(type));
    }

    @ParameterizedTest
    @FieldSource("lost.Weights#ALL")
    void inAnnotation(int weight) {
      assertTrue(weight > 0);
    }
  }

  @Nested
  class First extends Cases {}

  @Nested
  class Second extends Cases {}
}
