package dev.tsr.agent.select;

import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.zip.CRC32;

/** One node's share of the test classes. It depends on names and the plan alone, so nodes agree. */
final class Shard {
  private final int index;
  private final int count;

  /** The index for each top-level class that does not go by its hash. */
  final Map<String, Integer> plan = new HashMap<>();

  Shard(int index, int count) {
    if (index < 1 || index > count) {
      throw new IllegalArgumentException("there is no shard " + index + " of " + count);
    }
    this.index = index;
    this.count = count;
  }

  boolean isWhole() {
    return count == 1;
  }

  boolean holds(String className) {
    if (isWhole()) {
      return true;
    }
    String topLevel = TestUnit.among(plan.keySet(), className);
    if (plan.containsKey(topLevel)) {
      return plan.get(topLevel) == index;
    }
    CRC32 crc = new CRC32();
    crc.update(topLevel.getBytes(StandardCharsets.UTF_8));
    return crc.getValue() % count == index - 1;
  }
}
