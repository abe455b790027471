package dev.tsr.agent.select;

import java.nio.charset.StandardCharsets;
import java.util.zip.CRC32;

/** One node's share of the test classes. It depends on names alone, so all nodes agree. */
final class Shard {
  static final Shard WHOLE = new Shard(1, 1);

  private final int index;
  private final int count;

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
    CRC32 crc = new CRC32();
    crc.update(TestUnit.topLevel(className).getBytes(StandardCharsets.UTF_8));
    return crc.getValue() % count == index - 1;
  }
}
