package dev.tsr.agent.trace.state;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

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
    for (StaticField field : locate(owner, type, copy)) {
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

  private static List<StaticField> locate(
      ProjectClass owner, Class<?> type, ProjectClass.Copy copy) {
    List<StaticField> found = new ArrayList<>();
    try {
      for (Field field : type.getDeclaredFields()) {
        if (copy.fields.containsKey(field.getName())) {
          found.add(StaticField.of(field));
        }
      }
    } catch (LinkageError absentType) {
      for (Map.Entry<String, String> field : copy.fields.entrySet()) {
        try {
          found.add(StaticField.named(type, field.getKey(), field.getValue()));
        } catch (TypeNotPresentException canOnlyBeNull) {
          continue;
        } catch (ReflectiveOperationException | LinkageError unreadable) {
          Root unread = new Root(owner.name + '.' + field.getKey(), null);
          unread.isUnwatched = true;
          owner.statics.add(unread);
        }
      }
    }
    return found;
  }

  static Root rootOf(StaticField field) {
    return new Root(field.name, new Snapshot(field.base, new Shape(field), 0));
  }

  private static Class<?> find(ProjectClass owner, ClassLoader loader) {
    try {
      return loader == null ? null : Class.forName(owner.name.replace('/', '.'), false, loader);
    } catch (ClassNotFoundException | LinkageError neverDefined) {
      return null;
    }
  }
}
