package dev.tsr.agent.select;

import java.util.Collection;
import java.util.Collections;
import java.util.Set;

/** Says which tests run. For any list, {@code only} runs exactly what {@code drop} leaves out. */
public final class Selection {
  private final Set<String> drop;
  private final Set<String> only;
  private final Shard shard;

  Selection(Set<String> drop, Set<String> only, Shard shard) {
    this.drop = drop;
    this.only = only;
    this.shard = shard;
  }

  /** Whether any test can be left out. */
  public boolean filters() {
    return !drop.isEmpty() || only != null || !shard.isWhole();
  }

  public boolean runs(TestUnit test) {
    return inShard(test.owner) && chooses(Collections.singleton(test));
  }

  public boolean inShard(String className) {
    return shard.holds(className);
  }

  /** Whether tests that cannot be parted run, shards aside. A list counts if it has them all. */
  public boolean chooses(Collection<TestUnit> tests) {
    return !lists(drop, tests) && (only == null || lists(only, tests));
  }

  private static boolean lists(Set<String> ids, Collection<TestUnit> tests) {
    for (TestUnit test : tests) {
      if (test.unaddressable != null || !ids.contains(test.id)) {
        return false;
      }
    }
    return true;
  }
}
