package header;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.reflect.Modifier;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

/** Like most tests here, each runs twice, since only the first fills the caches. */
class TypesTest {
  abstract static class Cases {
    @Test
    void inheritedAnnotation() {
      assertEquals("plain", Types.Derived.class.getAnnotation(Types.Table.class).value());
    }

    @Test
    void fieldAnnotation() throws Exception {
      assertEquals(
          8, Types.Derived.class.getDeclaredField("id").getAnnotation(Types.Column.class).width());
    }

    @Test
    void packageAnnotation() {
      assertEquals("package", Types.class.getPackage().getAnnotation(Types.Table.class).value());
    }

    @Test
    void sharedInstance() {
      assertTrue(Types.SHARED instanceof Types.Marker);
    }

    @Test
    void byName() throws Exception {
      assertFalse(Modifier.isFinal(Class.forName("header.Types$Names").getModifiers()));
    }

    @Test
    void generics() {
      assertTrue(Types.Names.class.getGenericSuperclass().getTypeName().contains("String"));
    }

    @Test
    void caught() {
      assertThrows(IllegalStateException.class, Types::refuse);
    }
  }

  @Nested
  class First extends Cases {}

  @Nested
  class Second extends Cases {}
}
