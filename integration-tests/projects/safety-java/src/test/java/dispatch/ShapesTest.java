package dispatch;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.HashSet;
import java.util.List;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

class ShapesTest {
  abstract static class Cases {
    @Test
    void inherited() {
      assertEquals(0, Shapes.UNIT.sides());
    }

    @Test
    void byDefault() {
      assertEquals("shape", Shapes.UNIT.name());
    }

    @Test
    void ofLambda() {
      assertEquals("shape", Shapes.CIRCLE.name());
    }

    @Test
    void hidden() {
      assertEquals(2, Shapes.Square.kind() + Shapes.Square.count);
    }

    @Test
    void ofObject() {
      assertEquals(2, new HashSet<>(List.of(new Shapes.Plain(), new Shapes.Plain())).size());
    }

    @Test
    void ofJdk() {
      List<String> bag = new Shapes.Bag();
      assertTrue(bag.isEmpty());
    }

    @Test
    void ofJar() {
      com.google.gson.stream.JsonWriter writer = new Shapes.Writer();
      assertFalse(writer.isLenient());
    }

    @Test
    void uninitialised() {
      assertEquals(1, Shapes.Quiet.one());
    }
  }

  @Nested
  class First extends Cases {}

  @Nested
  class Second extends Cases {}
}
