package dev.tsr.agent.trace.state;

/** The one snapshot of each object, by its identity. */
final class Snapshots {
  final Threads threads;
  private final ClassValue<Shape> shapes;

  /** Open addressing, at most half full. */
  private volatile Snapshot[] table = new Snapshot[1 << 10];

  private int size;

  Snapshots(ProjectClasses project, Threads threads) {
    this.threads = threads;
    this.shapes =
        new ClassValue<Shape>() {
          @Override
          protected Shape computeValue(Class<?> type) {
            return new Shape(type, project);
          }
        };
  }

  /** Objects of this class that are seen from now on get a shape that is worked out anew. */
  void forgetShape(Class<?> type) {
    shapes.remove(type);
  }

  /** Any thread may ask this at any time. */
  boolean has(Object object) {
    Snapshot[] slots = table;
    return slots[place(slots, object, System.identityHashCode(object))] != null;
  }

  /** What stands for an object in a snapshot: itself if it is null or a value. */
  Object partFor(Object object) {
    Shape shape = object == null || object instanceof String ? null : shapes.get(object.getClass());
    if (shape == null || shape.isValue) {
      return object;
    }
    if (2 * size >= table.length) {
      dropDeadAndGrow();
    }
    int hash = System.identityHashCode(object);
    int place = place(table, object, hash);
    if (table[place] == null) {
      table[place] = new Snapshot(object, shape, hash);
      size++;
    }
    return table[place];
  }

  private void dropDeadAndGrow() {
    int alive = 0;
    for (Snapshot snapshot : table) {
      alive += snapshot != null && snapshot.get() != null ? 1 : 0;
    }
    Snapshot[] larger = new Snapshot[Integer.highestOneBit(Math.max(alive, 256)) << 3];
    size = 0;
    for (Snapshot snapshot : table) {
      Object object = snapshot == null ? null : snapshot.get();
      if (object != null) {
        larger[place(larger, object, snapshot.hash)] = snapshot;
        size++;
      }
    }
    table = larger;
  }

  private static int place(Snapshot[] slots, Object object, int hash) {
    int mask = slots.length - 1;
    int place = hash & mask;
    for (Snapshot it = slots[place];
        it != null && (it.hash != hash || it.get() != object);
        it = slots[place]) {
      place = (place + 1) & mask;
    }
    return place;
  }
}
