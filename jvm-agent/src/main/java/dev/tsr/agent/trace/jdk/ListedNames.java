package dev.tsr.agent.trace.jdk;

import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;

/**
 * The very strings that a walk over a table of settings hands out. Code that looks one of them up
 * is still reading all settings, and has not asked for this one.
 */
final class ListedNames {
  private volatile Set<Object> names = Collections.emptySet();
  private int size = -1;

  void update(Map<?, ?> table) {
    if (table.size() == size) {
      return;
    }
    Set<Object> keys = Collections.newSetFromMap(new IdentityHashMap<>());
    synchronized (table) {
      for (Object key : table.keySet()) {
        if (key instanceof String && !isLiteral((String) key)) {
          keys.add(key);
        }
      }
      size = table.size();
    }
    names = keys;
  }

  boolean has(String name) {
    return names.contains(name);
  }

  /**
   * Code that spells such a name gets the same string. Interning the copy leaves the key as it is.
   */
  private static boolean isLiteral(String key) {
    return String.valueOf(key.toCharArray()).intern() == key;
  }
}
