package dev.tsr.agent.trace.state;

import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;

/** What the objects that a test class has changed held when that class began. */
final class Earlier {
  private final Map<Snapshot, Snapshot> snapshots = new IdentityHashMap<>();
  private final Set<Root> changed = new HashSet<>();
  private final Set<String> unknown = new HashSet<>();
  private boolean remembers;

  void restart(boolean shouldRemember) {
    remembers = shouldRemember;
    if (!snapshots.isEmpty()) {
      snapshots.clear();
    }
    changed.clear();
    unknown.clear();
  }

  /** Comes before a snapshot is taken anew. */
  void keep(Snapshot snapshot) {
    if (remembers && !snapshots.containsKey(snapshot)) {
      if (snapshots.size() < Heap.LARGEST_ROOT) {
        snapshots.put(snapshot, snapshot.copy());
      } else {
        restart(false);
      }
    }
  }

  void changed(Root root) {
    if (remembers) {
      changed.add(root);
    }
  }

  /** Nothing tells what this root held before. */
  void isUnknown(Root root) {
    unknown.add(root.name);
  }

  /** The names of the changed roots that hold the same again. Several roots may have one name. */
  Set<String> restored(Threads threads) {
    Set<String> restored = new HashSet<>();
    snapshots.forEach(Snapshot::swapWith);
    for (Root root : changed) {
      (isAsItWas(root, threads) ? restored : unknown).add(root.name);
    }
    snapshots.forEach(Snapshot::swapWith);
    restored.removeAll(unknown);
    return restored;
  }

  private boolean isAsItWas(Root root, Threads threads) {
    for (Snapshot snapshot : root.reached) {
      Object object = snapshots.containsKey(snapshot) ? snapshot.get() : null;
      if (object != null && !snapshot.isEqualTo(object, threads)) {
        return false;
      }
    }
    return !root.isUnwatched;
  }
}
