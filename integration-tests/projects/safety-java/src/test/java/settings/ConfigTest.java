package settings;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

class ConfigTest {
  abstract static class Cases {
    @Test
    void today() {
      assertTrue(java.time.LocalDate.now().getYear() > 2000);
    }

    @Test
    void property() {
      assertEquals("eu", System.getProperty("shop.region"));
    }

    @Test
    void readOnce() {
      assertEquals(80, Config.PORT);
    }

    @Test
    void inDefaults() {
      assertNull(Config.withDefaults().getProperty("shop.fallback"));
    }

    @Test
    void inCopy() {
      assertNull(Config.copied().getProperty("shop.copied"));
    }

    @Test
    void borrowed() {
      System.setProperty("shop.borrowed", "yes");
      assertTrue(Config.isOpen());
      System.clearProperty("shop.borrowed");
    }

    @Test
    void givenBack() {
      assertNull(System.getProperty("shop.borrowed"));
    }

    @Test
    void variable() {
      assertEquals("a", System.getenv("SHOP_KEY"));
    }

    @Test
    void variableInMap() {
      assertFalse(System.getenv().containsKey("SHOP_DEBUG"));
    }

    @Test
    void allVariables() {
      assertTrue(System.getenv().keySet().stream().noneMatch(name -> name.startsWith("SHOP_X")));
    }

    @Test
    void assumed() {
      assumeTrue(Boolean.getBoolean("shop.slow"));
      assertEquals(81, Config.PORT);
    }

    @EnabledIfSystemProperty(named = "shop.nightly", matches = "true")
    @Test
    void conditional() {
      assertEquals(82, Config.PORT);
    }

    @Test
    void locale() {
      assertEquals("I", "i".toUpperCase());
    }

    @Test
    void assertions() {
      assertTrue(Config.class.desiredAssertionStatus());
    }
  }

  @Nested
  class First extends Cases {}

  @Nested
  class Second extends Cases {}
}
