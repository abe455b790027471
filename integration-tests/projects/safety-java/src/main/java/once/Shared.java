package once;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntSupplier;

class Shared {
  static final List<Integer> DRIVERS = new ArrayList<>();
  private static final Map<String, Integer> TABLE = new HashMap<>();
  private static int level;

  static Map<String, Integer> table() {
    return TABLE;
  }

  static void level(int value) {
    level = value;
  }

  static int level() {
    return level;
  }

  static int cached(Map<String, Integer> cache, IntSupplier work) {
    if (!cache.containsKey("key")) {
      cache.put("key", work.getAsInt());
    }
    return cache.get("key");
  }

  static IntSupplier memoise(IntSupplier work) {
    Map<String, Integer> cache = new HashMap<>();
    return () -> cached(cache, work);
  }

  static class Box {
    private Integer value;

    int get() {
      if (value == null) {
        value = Seeds.box();
      }
      return value;
    }
  }
}
