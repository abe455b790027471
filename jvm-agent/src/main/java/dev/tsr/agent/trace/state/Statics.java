package dev.tsr.agent.trace.state;

import java.lang.reflect.Field;
import java.util.Iterator;

/** Makes roots of a class's static fields, as they are when its initialiser has run. */
final class Statics {
  private final Heap heap;
  private final Findings findings;

  Statics(Heap heap, Findings findings) {
    this.heap = heap;
    this.findings = findings;
  }

  /** {@code initialised} is the copy whose initialiser is ending on this thread, or null. */
  void adopt(ProjectClass owner, Class<?> initialised) {
    for (Iterator<ProjectClass.Copy> copies = owner.waiting.iterator(); copies.hasNext(); ) {
      ProjectClass.Copy copy = copies.next();
      Class<?> type = find(owner, copy.get());
      if (type == null) {
        copies.remove();
      } else if (type == initialised || !copy.hasInitialiser || Memory.isInitialised(type)) {
        adoptFields(owner, type, copy, copy.hasInitialiser && type != initialised);
        copies.remove();
      }
    }
  }

  /** If it {@code isLate}, what has happened since the initialiser is unknown. */
  private void adoptFields(
      ProjectClass owner, Class<?> type, ProjectClass.Copy copy, boolean isLate) {
    Field[] fields;
    try {
      fields = type.getDeclaredFields();
    } catch (LinkageError absentType) {
      for (String field : copy.fields) {
        Root unread = new Root(owner.name + '.' + field, null);
        unread.isUnwatched = true;
        owner.statics.add(unread);
      }
      return;
    }
    for (Field field : fields) {
      if (copy.fields.contains(field.getName())) {
        Root root = rootOf(field);
        if (!copy.hasInitialiser) {
          root.top.takeAsEmpty();
        }
        heap.adopt(root);
        owner.statics.add(root);
        if (isLate) {
          findings.earlier.isUnknown(root);
          findings.changed(root, root.name, Snapshot.OTHER_VALUE);
        }
      }
    }
  }

  static Root rootOf(Field field) {
    Shape shape = new Shape(field);
    return new Root(shape.names[0], new Snapshot(Memory.base(field), shape, 0));
  }

  private static Class<?> find(ProjectClass owner, ClassLoader loader) {
    try {
      return loader == null ? null : Class.forName(owner.name.replace('/', '.'), false, loader);
    } catch (ClassNotFoundException | LinkageError neverDefined) {
      return null;
    }
  }
}
