package dev.tsr.agent.select;

import java.util.Collection;
import java.util.Collections;
import java.util.Set;

/** Says which tests run. For any list, {@code only} runs exactly what {@code drop} leaves out. */
public final class Selection {
  private final Set<String> drop;
  private final Set<String> dropClasses;
  private final Set<String> only;
  private final Shard shard;

  Selection(Set<String> drop, Set<String> dropClasses, Set<String> only, Shard shard) {
    this.drop = drop;
    this.dropClasses = dropClasses;
    this.only = only;
    this.shard = shard;
  }

  /** Whether any test can be left out. */
  public boolean filters() {
    return !drop.isEmpty() || !dropClasses.isEmpty() || only != null || !shard.isWhole();
  }

  public boolean runs(TestUnit test) {
    return inShard(test.owner) && chooses(Collections.singleton(test));
  }

  /** The name by which a class is given to a shard. */
  public String shardedAs(String className) {
    return TestUnit.among(shard.plan.keySet(), className);
  }

  public boolean inShard(String className) {
    return shard.holds(className);
  }

  /** Whether tests that cannot be parted run, shards aside. A list counts if it has them all. */
  public boolean chooses(Collection<TestUnit> tests) {
    boolean areDropped = true;
    boolean areWanted = true;
    for (TestUnit test : tests) {
      areDropped &= lists(drop, test) || dropsClassOf(test);
      areWanted &= only == null || lists(only, test);
    }
    return !areDropped && areWanted;
  }

  /** A test with a name of its own may have another owner only for the sake of its shard. */
  public boolean dropsClassOf(TestUnit test) {
    String listedUnder = test.unaddressable == null ? test.className : test.owner;
    return dropClasses.contains(TestUnit.among(dropClasses, listedUnder));
  }

  private static boolean lists(Set<String> ids, TestUnit test) {
    return test.unaddressable == null && ids.contains(test.id);
  }
}
