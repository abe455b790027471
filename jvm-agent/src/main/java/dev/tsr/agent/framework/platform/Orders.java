package dev.tsr.agent.framework.platform;

import dev.tsr.agent.framework.Annotations;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.support.descriptor.ClassSource;

/** Finds what sets the order of a class's tests. */
final class Orders {
  private static final String JUPITER = "org.junit.jupiter.api.";
  private static final String STEPWISE = "spock.lang.Stepwise";

  private final Map<Class<?>, List<String>> orderers = new HashMap<>();

  /** Adds {@code class#orderer} for the classes around a node, from the inside out. */
  void collect(TestDescriptor node, Collection<String> orders) {
    for (; node != null && !Descriptors.isEngine(node); node = Descriptors.parent(node)) {
      ClassSource type = Descriptors.source(node, ClassSource.class);
      if (type != null) {
        for (String orderer : orderers.computeIfAbsent(type.getJavaClass(), Orders::orderers)) {
          orders.add(type.getClassName() + '#' + orderer);
        }
      }
    }
  }

  private static List<String> orderers(Class<?> type) {
    List<String> found = new ArrayList<>();
    for (String name : new String[] {"TestMethodOrder", "TestClassOrder"}) {
      Annotation order = Annotations.find(type, JUPITER + name);
      if (order != null) {
        found.add(((Class<?>) Annotations.value(order)).getName());
      }
    }
    if (Annotations.find(type, STEPWISE) != null) {
      found.add(STEPWISE);
    }
    if (numbersItsMethods(type)) {
      found.add(JUPITER + "Order");
    }
    return found;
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
