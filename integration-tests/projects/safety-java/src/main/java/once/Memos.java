package once;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntSupplier;

class Memos {
  private static final Map<String, Integer> MAP = new HashMap<>();
  private static final Map<String, Integer> COMPUTED = new ConcurrentHashMap<>();
  private static final Map<String, Integer> HELPED = new HashMap<>();
  private static final Map<String, Map<String, Integer>> NESTED = new HashMap<>();
  private static final Map<Integer, Integer> STEPS = new HashMap<>();
  private static final int[] ARRAY = new int[1];
  private static final AtomicReference<Integer> REFERENCE = new AtomicReference<>();
  private static final ThreadLocal<Integer> LOCAL = ThreadLocal.withInitial(Seeds::local);
  private static final ClassValue<Integer> BY_CLASS =
      new ClassValue<>() {
        @Override
        protected Integer computeValue(Class<?> type) {
          return Seeds.classValue();
        }
      };
  private static final Shared.Box BOX = new Shared.Box();
  private static final IntSupplier MEMOISED = Shared.memoise(Seeds::memoised);
  private static volatile Memos instance;
  private static boolean ready;

  final int value = Seeds.lazy();
  private Part part;

  static class Part {
    private final int value = Seeds.part();

    int value() {
      return value;
    }
  }

  static Memos instance() {
    if (instance == null) {
      synchronized (Memos.class) {
        if (instance == null) {
          instance = new Memos();
        }
      }
    }
    return instance;
  }

  Part part() {
    if (part == null) {
      part = new Part();
    }
    return part;
  }

  static int map() {
    Integer known = MAP.get("key");
    if (known == null) {
      known = Seeds.map();
      MAP.put("key", known);
    }
    return known;
  }

  static int computed() {
    return COMPUTED.computeIfAbsent("key", key -> Seeds.computed());
  }

  static int array() {
    if (ARRAY[0] == 0) {
      ARRAY[0] = Seeds.array();
    }
    return ARRAY[0];
  }

  static int reference() {
    if (REFERENCE.get() == null) {
      REFERENCE.compareAndSet(null, Seeds.reference());
    }
    return REFERENCE.get();
  }

  static int local() {
    return LOCAL.get();
  }

  static int byClass() {
    return BY_CLASS.get(String.class);
  }

  static int box() {
    return BOX.get();
  }

  static int memoised() {
    return MEMOISED.getAsInt();
  }

  static int flag() {
    if (!ready) {
      ready = true;
      Shared.level(Seeds.flag());
    }
    return Shared.level();
  }

  static int helper() {
    return Shared.cached(HELPED, Seeds::helper);
  }

  static int elsewhere() {
    return Shared.table().computeIfAbsent("key", key -> Seeds.elsewhere());
  }

  static int nested() {
    return NESTED
        .computeIfAbsent("outer", key -> new HashMap<>())
        .computeIfAbsent("inner", key -> Seeds.nested());
  }

  static int steps(int count) {
    if (!STEPS.containsKey(count)) {
      STEPS.put(count, count == 0 ? Seeds.recursive() : steps(count - 1) + 1);
    }
    return STEPS.get(count);
  }
}
