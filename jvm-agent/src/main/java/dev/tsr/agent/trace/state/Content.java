package dev.tsr.agent.trace.state;

import java.lang.ref.SoftReference;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What an object holds apart from its fields. A collection counts by its elements, so one that was
 * filled and emptied is as it was.
 */
enum Content {
  NONE,
  OBJECTS,
  PRIMITIVES,
  COLLECTION,
  MAP,
  TEXT,
  SOFT,
  PER_THREAD,
  /** Objects of a class that has mocks. */
  MOCK;

  private static final Object[] NOTHING = {};
  private static final int PRIMITIVES_PER_OBJECT = 32;

  /** Listing these takes no lock, changes nothing, and runs none of the project's code. */
  private static final Set<String> LISTED =
      Depth.setOf(
          "ArrayDeque ArrayList EnumMap HashMap HashSet IdentityHashMap LinkedHashMap"
              + " LinkedHashSet LinkedList PriorityQueue TreeMap concurrent.ConcurrentHashMap"
              + " concurrent.ConcurrentLinkedDeque concurrent.ConcurrentLinkedQueue"
              + " concurrent.ConcurrentSkipListMap concurrent.CopyOnWriteArrayList");

  static Content of(Class<?> type) {
    if (type.isArray()) {
      return type.getComponentType().isPrimitive() ? PRIMITIVES : OBJECTS;
    }
    String name = type.getName();
    if (name.startsWith("java.util.") && LISTED.contains(name.substring("java.util.".length()))) {
      return Map.class.isAssignableFrom(type) ? MAP : COLLECTION;
    }
    if (SoftReference.class.isAssignableFrom(type)) {
      return SOFT;
    }
    if (Mocks.existOf(type)) {
      return MOCK;
    }
    return type == StringBuilder.class
        ? TEXT
        : ThreadLocal.class.isAssignableFrom(type) ? PER_THREAD : NONE;
  }

  /** Whether the content is all that there is to such an object. */
  boolean replacesFields() {
    return this != NONE && this != SOFT && this != PER_THREAD && this != MOCK;
  }

  /** About how many objects' worth of memory and time it takes, without listing it. */
  int weight(Object object) {
    switch (this) {
      case OBJECTS:
        return Array.getLength(object);
      case PRIMITIVES:
        return Array.getLength(object) / PRIMITIVES_PER_OBJECT;
      case TEXT:
        return ((StringBuilder) object).length() / PRIMITIVES_PER_OBJECT;
      case COLLECTION:
        return ((Collection<?>) object).size();
      case MAP:
        return ((Map<?, ?>) object).size();
      default:
        return 0;
    }
  }

  /** The result must not be changed. It is null if another thread was changing the object. */
  Object[] elements(Object object, Threads threads) {
    try {
      switch (this) {
        case OBJECTS:
          return (Object[]) object;
        case COLLECTION:
          return ((Collection<?>) object).toArray();
        case MAP:
          return entries((Map<?, ?>) object);
        case TEXT:
          return new Object[] {object.toString()};
        case SOFT:
          return new Object[] {Threads.referent(object)};
        case PER_THREAD:
          return threads.valuesOf(object);
        case MOCK:
          return Mocks.memoryOf(object);
        default:
          return NOTHING;
      }
    } catch (RuntimeException torn) {
      return null;
    }
  }

  private static Object[] entries(Map<?, ?> map) {
    if (map.isEmpty()) {
      return NOTHING;
    }
    List<Object> entries = new ArrayList<>(2 * map.size());
    map.forEach(
        (key, value) -> {
          entries.add(key);
          entries.add(value);
        });
    return entries.toArray();
  }
}
