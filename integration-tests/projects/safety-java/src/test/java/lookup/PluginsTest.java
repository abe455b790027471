package lookup;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.InputStream;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

class PluginsTest {
  private static String[] list(java.net.URL folder) throws Exception {
    if (!(folder.openConnection() instanceof java.net.JarURLConnection inJar)) {
      return new java.io.File(folder.toURI()).list();
    }
    return inJar.getJarFile().stream()
        .map(entry -> entry.getName())
        .filter(name -> name.startsWith("lookup/rules/") && name.endsWith(".class"))
        .map(name -> name.substring("lookup/rules/".length()))
        .toArray(String[]::new);
  }

  abstract static class Cases {
    @Test
    void services() {
      assertEquals(List.of("basic"), Plugins.names());
    }

    @Test
    void keptServices() {
      assertEquals(List.of("basic"), Plugins.keptNames());
    }

    @Test
    void bundle() {
      assertEquals("Hello", Plugins.text("texts", "hello"));
    }

    @Test
    void bundleByOtherSpelling() {
      assertEquals("Hello", Plugins.text("TEXTS".toLowerCase(Locale.ROOT), "hello"));
    }

    @Test
    void computedBundle() {
      assertEquals("Lost", Plugins.text("error".concat("s"), "lost"));
    }

    @Test
    void optionalClass() {
      assertFalse(Plugins.has("lookup.Extra") || Plugins.has("extra.Extra"));
    }

    @Test
    void scan() throws Exception {
      String[] files = list(Plugins.class.getResource("rules"));
      assertTrue(
          Plugins.scan(files).stream().allMatch(type -> Modifier.isPublic(type.getModifiers())));
    }

    @Test
    void jarClass() throws Exception {
      assertEquals("1", Class.forName("lib.Version").getConstructor().newInstance().toString());
    }

    @Test
    void jarResource() throws Exception {
      try (InputStream in = Plugins.class.getResourceAsStream("/colour.txt")) {
        assertEquals("red", new String(in.readAllBytes()));
      }
    }
  }

  @Nested
  class First extends Cases {}

  @Nested
  class Second extends Cases {}
}
