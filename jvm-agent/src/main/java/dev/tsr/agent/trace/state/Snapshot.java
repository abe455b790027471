package dev.tsr.agent.trace.state;

import java.lang.ref.WeakReference;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.Objects;

/** What one object held when it was last looked at. It doesn't keep the object alive. */
final class Snapshot extends WeakReference<Object> {
  static final String FIRST_VALUE = "first";
  static final String OTHER_VALUE = "other";

  private static final Root[] NO_ROOTS = {};

  /** How many objects are compared to tell that a new one equals the one that it replaces. */
  private static final int COMPARED = 256;

  final Shape shape;
  final int hash;

  /** Its fields, then its elements: each null, a value or a snapshot. Null until it is taken. */
  Object[] parts;

  /** The roots that reach it, or once did. */
  Root[] roots = NO_ROOTS;

  /** Whether it is a root's own object, at which the walks of other roots stop. */
  boolean isBean;

  /** The looks in which it was last compared, and last found to differ. */
  int comparedIn;

  int differedIn;

  /** In that look: how each field of the project's had changed, and whether anything else had. */
  String[] changedFields;

  boolean hasOtherChange;
  boolean isOutdated;

  /** The walk that last came by, and through which field. */
  int walkedIn;

  Object walkedThrough;

  /** The bits of its primitive fields, or a copy of its array of primitives. */
  private Object primitives;

  Snapshot(Object object, Shape shape, int hash) {
    super(object);
    this.shape = shape;
    this.hash = hash;
  }

  /** Takes every field for null or zero, as it is in a class without an initialiser. */
  void takeAsEmpty() {
    primitives = new long[shape.sizes.length];
    parts = new Object[shape.sizes.length];
  }

  void take(Object object, Snapshots all) {
    int fields = shape.sizes.length;
    Object[] elements = shape.content.elements(object, all.threads);
    Object[] taken = new Object[fields + (elements == null ? 0 : elements.length)];
    long[] bits = null;
    for (int i = 0; i < fields; i++) {
      if (shape.sizes[i] == Shape.REFERENCE) {
        taken[i] = all.partFor(Memory.object(object, shape.offsets[i]));
      } else {
        bits = bits == null ? new long[fields] : bits;
        bits[i] = Memory.bits(object, shape.offsets[i], shape.sizes[i]);
      }
    }
    for (int i = fields; i < taken.length; i++) {
      taken[i] = all.partFor(elements[i - fields]);
    }
    primitives = shape.content == Content.PRIMITIVES ? copyOf(object) : bits;
    parts = taken;
    isOutdated = false;
  }

  /** Whether the object holds the very same values and objects. */
  boolean isCurrent(Object object, Threads threads) {
    return equalsBy(object, threads, null);
  }

  /** The same, but equal objects may stand in. */
  boolean isEqualTo(Object object, Threads threads) {
    return equalsBy(object, threads, new int[] {COMPARED});
  }

  /** Taking a snapshot anew leaves the copy as it is. */
  Snapshot copy() {
    Snapshot copy = new Snapshot(null, shape, hash);
    copy.parts = parts;
    copy.primitives = primitives;
    return copy;
  }

  void swapWith(Snapshot other) {
    Snapshot own = copy();
    parts = other.parts;
    primitives = other.primitives;
    other.parts = own.parts;
    other.primitives = own.primitives;
  }

  /** Notes what differs. Putting an equal object in another's place is no change. */
  void noteChanges(Object object, Threads threads) {
    changedFields = new String[shape.sizes.length];
    hasOtherChange = !hasContentOf(object, threads, new int[] {COMPARED});
    for (int i = 0; i < changedFields.length; i++) {
      if (!hasFieldOf(object, i, threads, new int[] {COMPARED})) {
        boolean wasEmpty =
            shape.sizes[i] == Shape.REFERENCE ? parts[i] == null : ((long[]) primitives)[i] == 0;
        changedFields[i] = shape.names[i] == null ? null : wasEmpty ? FIRST_VALUE : OTHER_VALUE;
        hasOtherChange |= shape.names[i] == null;
      }
    }
    isOutdated = true;
  }

  void addRoot(Root root) {
    for (int i = roots.length - 1; i >= 0; i--) {
      if (roots[i] == root) {
        return;
      }
    }
    roots = Arrays.copyOf(roots, roots.length + 1);
    roots[roots.length - 1] = root;
  }

  /** {@code budget} counts down the other objects that may stand in; it is null if none may. */
  private boolean equalsBy(Object object, Threads threads, int[] budget) {
    for (int i = 0; i < shape.sizes.length; i++) {
      if (!hasFieldOf(object, i, threads, budget)) {
        return false;
      }
    }
    return shape.content == Content.NONE || hasContentOf(object, threads, budget);
  }

  private boolean hasFieldOf(Object object, int field, Threads threads, int[] budget) {
    return shape.sizes[field] == Shape.REFERENCE
        ? matches(parts[field], Memory.object(object, shape.offsets[field]), threads, budget)
        : ((long[]) primitives)[field]
            == Memory.bits(object, shape.offsets[field], shape.sizes[field]);
  }

  private boolean hasContentOf(Object object, Threads threads, int[] budget) {
    if (shape.content == Content.PRIMITIVES) {
      return Objects.deepEquals(primitives, object);
    }
    int fields = shape.sizes.length;
    Object[] elements = shape.content.elements(object, threads);
    if (elements == null || fields + elements.length != parts.length) {
      return false;
    }
    for (int i = 0; i < elements.length; i++) {
      if (!matches(parts[fields + i], elements[i], threads, budget)) {
        return false;
      }
    }
    return true;
  }

  private static boolean matches(Object part, Object value, Threads threads, int[] budget) {
    if (part == value || part == null || value == null) {
      return part == value;
    }
    if (!(part instanceof Snapshot)) {
      return part.equals(value);
    }
    Snapshot old = (Snapshot) part;
    if (old.get() == value) {
      return true;
    }
    boolean isComparable =
        budget != null && budget[0]-- > 0 && old.parts != null && !old.shape.isPartial;
    return isComparable && old.shape.isOf(value) && old.equalsBy(value, threads, budget);
  }

  private static Object copyOf(Object array) {
    int length = Array.getLength(array);
    Object copy = Array.newInstance(array.getClass().getComponentType(), length);
    System.arraycopy(array, 0, copy, 0, length);
    return copy;
  }
}
