package dev.tsr.agent.framework.platform;

import dev.tsr.agent.framework.Annotations;
import java.lang.annotation.Annotation;
import java.util.HashMap;
import java.util.Map;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.support.descriptor.ClassSource;

/** Finds the Jupiter classes of which one instance serves all tests. */
final class Lifecycles {
  static final String DEFAULT = "junit.jupiter.testinstance.lifecycle.default";

  private static final String PER_CLASS = "PER_CLASS";

  private final Map<Class<?>, String> declared = new HashMap<>();
  private volatile boolean isPerClassByDefault;

  /** Jupiter has read its default. A suite may have another, so any that shares counts. */
  void configured(Object value) {
    if (String.valueOf(value).trim().equalsIgnoreCase(PER_CLASS)) {
      isPerClassByDefault = true;
    }
  }

  /** Whether a test's instance, or one that encloses it, is made once. */
  boolean sharesInstance(TestDescriptor test) {
    if (!Descriptors.isJupiter(test)) {
      return false;
    }
    for (TestDescriptor node = test; !Descriptors.isEngine(node); node = Descriptors.parent(node)) {
      ClassSource type = Descriptors.source(node, ClassSource.class);
      if (type != null) {
        String lifecycle = declared.computeIfAbsent(type.getJavaClass(), Lifecycles::declaredBy);
        if (lifecycle.isEmpty() ? isPerClassByDefault : lifecycle.equals(PER_CLASS)) {
          return true;
        }
      }
    }
    return false;
  }

  private static String declaredBy(Class<?> type) {
    Annotation found = Annotations.find(type, "org.junit.jupiter.api.TestInstance");
    return found == null ? "" : Annotations.value(found).toString();
  }
}
