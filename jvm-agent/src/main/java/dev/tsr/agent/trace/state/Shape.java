package dev.tsr.agent.trace.state;

import java.lang.ref.WeakReference;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;

/** Where the objects of one class keep their state. */
final class Shape {
  /** The size of a field that holds a reference. */
  static final int REFERENCE = 0;

  final Content content;

  final long[] offsets;

  /** For each field, its bytes or {@link #REFERENCE}. */
  final int[] sizes;

  /** For each field of the project's, its class and name; null for others. */
  final String[] names;

  /** The project's classes among it and its superclasses. */
  final List<ProjectClass> classes = new ArrayList<>();

  boolean isValue;
  boolean isOpaque;

  /** Whether some of its state is unseen, so that no other object can be told to equal it. */
  boolean isPartial;

  /** Whether it has state that no field of the project's names. */
  boolean hasUnnamedState;

  /** The root that was last found to reach one of its objects. */
  Root reportedFor;

  private final WeakReference<Class<?>> described;

  Shape(Class<?> type, ProjectClasses project) {
    described = new WeakReference<>(type);
    content = Content.of(type);
    isValue = Depth.isValue(type);
    hasUnnamedState = content != Content.NONE;
    List<Field> fields = new ArrayList<>();
    if (!isValue && !content.replacesFields()) {
      addFields(type, project, fields);
    }
    offsets = new long[fields.size()];
    sizes = new int[offsets.length];
    names = new String[offsets.length];
    for (int i = 0; i < offsets.length; i++) {
      describe(i, fields.get(i), project.of(fields.get(i).getDeclaringClass()) != null);
    }
  }

  /** That of the object in which a static field lies, as far as this field goes. */
  Shape(StaticField field) {
    described = new WeakReference<>(null);
    content = Content.NONE;
    offsets = new long[] {field.offset};
    sizes = new int[] {sizeOf(field.type)};
    names = new String[] {field.name};
  }

  /** A shape from before the first mock of its class could not tell one from a real object. */
  boolean isOf(Object object) {
    Class<?> type = object.getClass();
    return described.get() == type && (content != Content.NONE || !Mocks.existOf(type));
  }

  boolean hasState() {
    return offsets.length > 0 || content != Content.NONE;
  }

  private void addFields(Class<?> concrete, ProjectClasses project, List<Field> fields) {
    for (Class<?> type = concrete; type != Object.class; type = type.getSuperclass()) {
      ProjectClass own = project.of(type);
      // A lambda is named after its host, whose package may look like a library's.
      Depth depth = own != null || project.hosts(type) ? Depth.FOLLOWED : Depth.of(type);
      if (own != null) {
        classes.add(own);
      }
      if (depth != Depth.FOLLOWED || !addDeclared(type, own != null, fields)) {
        isPartial = true;
        isOpaque = depth != Depth.CONSTANT;
        return;
      }
    }
    isPartial = concrete == Object.class;
  }

  private static boolean addDeclared(Class<?> type, boolean isOwn, List<Field> fields) {
    Field[] declared;
    try {
      declared = type.getDeclaredFields();
    } catch (LinkageError absentType) {
      return false;
    }
    for (Field field : declared) {
      boolean isLeftOut =
          Depth.isBookkeeping(field.getName(), false) || !isOwn && Depth.isCache(field);
      if (!Modifier.isStatic(field.getModifiers()) && !isLeftOut) {
        fields.add(field);
      }
    }
    return true;
  }

  private void describe(int index, Field field, boolean isOwn) {
    offsets[index] = Memory.offset(field);
    sizes[index] = sizeOf(field.getType());
    String owner = field.getDeclaringClass().getName().replace('.', '/');
    names[index] = isOwn ? owner + '.' + field.getName() : null;
    hasUnnamedState |= !isOwn;
  }

  private static int sizeOf(Class<?> type) {
    if (type == long.class || type == double.class) {
      return Long.BYTES;
    }
    if (type == int.class || type == float.class) {
      return Integer.BYTES;
    }
    if (type == short.class || type == char.class) {
      return Short.BYTES;
    }
    return type.isPrimitive() ? Byte.BYTES : REFERENCE;
  }
}
