package dev.tsr.agent.framework.platform;

import dev.tsr.agent.framework.Annotations;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.Map;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.support.descriptor.ClassSource;

/** Finds the classes that fix the order of their tests, which may then rely on each other. */
final class Orders {
  private static final String JUPITER = "org.junit.jupiter.api.";

  private final Map<Class<?>, Boolean> ordered = new HashMap<>();

  /** The outermost ordered class around a test, or null. */
  String group(TestDescriptor test) {
    String group = null;
    TestDescriptor node = test;
    for (; node != null && !Descriptors.isEngine(node); node = Descriptors.parent(node)) {
      ClassSource type = Descriptors.source(node, ClassSource.class);
      if (type != null && ordered.computeIfAbsent(type.getJavaClass(), Orders::isOrdered)) {
        group = type.getClassName();
      }
    }
    return group;
  }

  private static boolean isOrdered(Class<?> type) {
    return hasOrderer(type, "TestMethodOrder")
        || hasOrderer(type, "TestClassOrder")
        || Annotations.find(type, "spock.lang.Stepwise") != null
        || numbersItsMethods(type);
  }

  private static boolean hasOrderer(Class<?> type, String annotation) {
    Annotation order = Annotations.find(type, JUPITER + annotation);
    if (order == null) {
      return false;
    }
    String orderer = ((Class<?>) Annotations.value(order)).getName();
    return !(orderer.startsWith(JUPITER) && orderer.endsWith("$Random"));
  }

  /** The orderer may be a default from the configuration. */
  private static boolean numbersItsMethods(Class<?> type) {
    for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
      for (Method method : owner.getDeclaredMethods()) {
        for (Annotation annotation : method.getDeclaredAnnotations()) {
          if (annotation.annotationType().getName().equals(JUPITER + "Order")) {
            return true;
          }
        }
      }
    }
    return false;
  }
}
