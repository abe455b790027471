package dev.tsr.agent.framework.testng;

import java.util.HashMap;
import java.util.Map;

/** Disjoint sets of names, each known by its smallest, whatever the order of joining. */
final class Partition {
  private final Map<String, String> parents = new HashMap<>();

  void join(String one, String other) {
    String a = first(one);
    String b = first(other);
    String smaller = a.compareTo(b) < 0 ? a : b;
    for (String name : new String[] {one, other, a, b}) {
      parents.put(name, smaller);
    }
  }

  String first(String name) {
    String first = name;
    while (!parents.getOrDefault(first, first).equals(first)) {
      first = parents.get(first);
    }
    return first;
  }
}
