package dev.tsr.agent.framework;

import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.util.HashSet;
import java.util.Set;

/** Reads annotations by name, since their types may be missing from a framework's release. */
public final class Annotations {
  private Annotations() {}

  /** Finds an annotation on an element, its supertypes or its annotations; null if it has none. */
  public static Annotation find(AnnotatedElement element, String name) {
    return find(element, name, new HashSet<>());
  }

  private static Annotation find(AnnotatedElement element, String name, Set<Object> seen) {
    if (element == null || !seen.add(element)) {
      return null;
    }
    Annotation found = null;
    for (Annotation annotation : element.getDeclaredAnnotations()) {
      String type = annotation.annotationType().getName();
      if (type.equals(name)) {
        return annotation;
      }
      if (found == null && !type.startsWith("java.")) {
        found = find(annotation.annotationType(), name, seen);
      }
    }
    if (element instanceof Class) {
      Class<?> type = (Class<?>) element;
      found = found != null ? found : find(type.getSuperclass(), name, seen);
      for (Class<?> implemented : type.getInterfaces()) {
        found = found != null ? found : find(implemented, name, seen);
      }
    }
    return found;
  }

  public static Object value(Annotation annotation) {
    try {
      return annotation.annotationType().getMethod("value").invoke(annotation);
    } catch (ReflectiveOperationException failure) {
      throw new IllegalStateException(failure);
    }
  }
}
