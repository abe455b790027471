package dev.tsr.agent.trace.state;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Compares roots with their snapshots, and brings those up to date. One thread uses it at a time.
 */
final class Heap {
  /** A snapshot takes some hundred bytes, and the tests need the memory. */
  static final int LARGEST_ROOT = (int) Math.min(200_000, Runtime.getRuntime().maxMemory() / 2_000);

  final Snapshots snapshots;
  private final Findings findings;
  private final Map<String, Path> paths = new HashMap<>();
  private final Deque<Root> outdated = new ArrayDeque<>();
  private int look = 1;
  private int walk;

  Heap(Snapshots snapshots, Findings findings) {
    this.snapshots = snapshots;
    this.findings = findings;
  }

  /** Takes the snapshots that a new root lacks, and returns their weight. It reports no change. */
  int adopt(Root root) {
    return walk(root, false);
  }

  /** Reports what has changed in some roots, for every root that holds it. */
  void compare(Collection<Root> roots) {
    look++;
    for (Root root : roots) {
      if (root.isUnwatched) {
        findings.changed(root, root.name, Findings.ELEMENT);
      } else if (root.comparedIn != look) {
        root.comparedIn = look;
        for (Snapshot snapshot : root.reached) {
          compare(snapshot);
        }
      }
    }
    while (!outdated.isEmpty()) {
      walk(outdated.remove(), true);
    }
  }

  /** Whether the latest comparison found a root to differ. */
  boolean hasDiffered(Root root) {
    return root.walkedIn == look;
  }

  private void compare(Snapshot snapshot) {
    Object object = snapshot.comparedIn == look ? null : snapshot.get();
    snapshot.comparedIn = look;
    if (object == null || snapshot.isCurrent(object, snapshots.threads)) {
      return;
    }
    snapshot.noteChanges(object, snapshots.threads);
    snapshot.differedIn = look;
    for (Root root : snapshot.roots) {
      if (root.walkedIn != look && !root.isUnwatched) {
        root.walkedIn = look;
        outdated.add(root);
      }
    }
  }

  /** Finds what a root reaches now, and through which of the project's fields. */
  private int walk(Root root, boolean reports) {
    walk++;
    List<Snapshot> reached = new ArrayList<>();
    Set<List<Object>> revisited = new HashSet<>();
    Deque<Object> pending = new ArrayDeque<>(Arrays.asList(root.top, path(root.name)));
    int weight = 0;
    while (!pending.isEmpty()) {
      Snapshot snapshot = (Snapshot) pending.remove();
      Path path = (Path) pending.remove();
      Object object = snapshot.get();
      boolean isFirst = snapshot.walkedIn != walk;
      if (object == null || !isFirst && !isByNewPath(snapshot, path, revisited)) {
        continue;
      }
      weight += 1 + snapshot.shape.content.weight(object);
      if (weight > LARGEST_ROOT) {
        root.isUnwatched = true;
        root.reached = new ArrayList<>();
        findings.tooLarge(root, reports);
        return weight;
      }
      if (isFirst) {
        snapshot.walkedIn = walk;
        snapshot.walkedThrough = path;
        update(snapshot, object, reports);
        findings.reached(root, snapshot.shape);
        if (snapshot.shape.hasState()) {
          snapshot.addRoot(root);
          reached.add(snapshot);
        }
      }
      if (reports && snapshot.differedIn == look) {
        report(root, snapshot, path);
      }
      addParts(snapshot, path, isFirst, pending);
    }
    root.reached = reached;
    return weight;
  }

  private static boolean isByNewPath(Snapshot snapshot, Path path, Set<List<Object>> revisited) {
    return snapshot.shape.hasUnnamedState
        && snapshot.walkedThrough != path
        && revisited.add(Arrays.asList(snapshot, path));
  }

  private void update(Snapshot snapshot, Object object, boolean compares) {
    if (compares && snapshot.parts != null) {
      compare(snapshot);
    }
    if (snapshot.parts != null && snapshot.isOutdated) {
      findings.earlier.keep(snapshot);
    }
    if (snapshot.parts == null || snapshot.isOutdated) {
      snapshot.take(object, snapshots);
      snapshot.comparedIn = look;
    }
  }

  private void report(Root root, Snapshot snapshot, Path path) {
    for (int i = 0; i < snapshot.changedFields.length; i++) {
      if (snapshot.changedFields[i] != null) {
        findings.changed(root, snapshot.shape.names[i], snapshot.changedFields[i]);
      }
    }
    if (snapshot.hasOtherChange) {
      findings.changed(
          root, path.field, path.inElement == path ? Findings.ELEMENT : Findings.CONTENT);
    }
  }

  private void addParts(Snapshot snapshot, Path path, boolean withNamed, Deque<Object> pending) {
    String[] names = snapshot.shape.names;
    for (int i = 0; i < snapshot.parts.length; i++) {
      Object part = snapshot.parts[i];
      boolean isNamed = i < names.length && names[i] != null;
      if (part instanceof Snapshot && !((Snapshot) part).isBean && (withNamed || !isNamed)) {
        pending.add(part);
        pending.add(isNamed ? path(names[i]) : i < names.length ? path : path.inElement);
      }
    }
  }

  private Path path(String field) {
    Path path = paths.get(field);
    if (path == null) {
      path = new Path(field, new Path(field, null));
      paths.put(field, path);
    }
    return path;
  }

  /** The last field of the project's on the way to an object. */
  private static final class Path {
    final String field;

    /** The path after it has gone into an element of a collection or an array. */
    final Path inElement;

    Path(String field, Path inElement) {
      this.field = field;
      this.inElement = inElement == null ? this : inElement;
    }
  }
}
