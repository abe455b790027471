package dev.tsr.agent.framework.platform;

import dev.tsr.agent.framework.Activity;
import dev.tsr.agent.select.TestUnit;
import java.util.ArrayList;
import java.util.List;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.TestSource;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.engine.support.descriptor.ClassSource;
import org.junit.platform.engine.support.descriptor.MethodSource;

/** Names the nodes of the Platform's test tree. */
final class Descriptors {
  private Descriptors() {}

  /** The id of the innermost engine, since a suite holds other engines. */
  static String engine(TestDescriptor descriptor) {
    List<UniqueId.Segment> segments = descriptor.getUniqueId().getSegments();
    for (int i = segments.size() - 1; i >= 0; i--) {
      if (segments.get(i).getType().equals("engine")) {
        return segments.get(i).getValue();
      }
    }
    return "unknown";
  }

  static boolean isEngine(TestDescriptor descriptor) {
    List<UniqueId.Segment> segments = descriptor.getUniqueId().getSegments();
    return segments.get(segments.size() - 1).getType().equals("engine");
  }

  static boolean isJupiter(TestDescriptor descriptor) {
    return engine(descriptor).equals("junit-jupiter");
  }

  /** Whether a node is a test, or the method that holds a test's invocations. */
  static boolean isUnit(TestDescriptor descriptor) {
    return descriptor.isTest() || source(descriptor, MethodSource.class) != null;
  }

  /** The units at or beneath a node, but for those of other adapters. */
  static List<TestDescriptor> units(TestDescriptor descriptor) {
    List<TestDescriptor> units = new ArrayList<>();
    addUnits(descriptor, units);
    return units;
  }

  private static void addUnits(TestDescriptor node, List<TestDescriptor> units) {
    if (isDelegated(node)) {
      return;
    }
    if (isUnit(node)) {
      units.add(node);
    } else {
      node.getChildren().forEach(child -> addUnits(child, units));
    }
  }

  /** Whether another adapter handles this node. */
  static boolean isDelegated(TestDescriptor descriptor) {
    return delegate(descriptor) != null;
  }

  /** The activity that this node stands for, if it is the root of a delegating engine. */
  static Activity delegatingEngine(TestDescriptor descriptor) {
    return isEngine(descriptor) ? delegate(descriptor) : null;
  }

  private static Activity delegate(TestDescriptor descriptor) {
    String engine = engine(descriptor);
    if (engine.equals("junit-vintage")) {
      return Activity.VINTAGE_ENGINE;
    }
    return engine.equals("testng") ? Activity.TESTNG_ENGINE : null;
  }

  static <T extends TestSource> T source(TestDescriptor descriptor, Class<T> kind) {
    return descriptor.getSource().filter(kind::isInstance).map(kind::cast).orElse(null);
  }

  static TestDescriptor parent(TestDescriptor descriptor) {
    return descriptor.getParent().orElse(null);
  }

  /** Names a method, or a test that is within none. */
  static TestUnit unit(TestDescriptor descriptor) {
    MethodSource method = source(descriptor, MethodSource.class);
    if (method == null) {
      return withoutMethod(descriptor);
    }
    String className = method.getClassName();
    String engine = engine(descriptor);
    // Other engines may draw their inputs at random, or run a class whole.
    if (!engine.equals("junit-jupiter") && !engine.equals("spock")) {
      String why = "the " + engine + " engine runs it";
      return TestUnit.unaddressable(className, method.getMethodName(), className, why);
    }
    String path = engine.equals("spock") ? className : nestingPath(descriptor);
    TestUnit test = TestUnit.of(path == null ? className : path, method.getMethodName());
    test.isInInheritedClass = path != null && !path.equals(className);
    return test;
  }

  /** The name its class would have if it were declared in the classes that it runs in. */
  private static String nestingPath(TestDescriptor descriptor) {
    String path = null;
    for (UniqueId.Segment segment : descriptor.getUniqueId().getSegments()) {
      if (segment.getType().equals("class") || segment.getType().equals("class-template")) {
        path = segment.getValue();
      } else if (segment.getType().startsWith("nested-class")) {
        path += '$' + segment.getValue();
      }
    }
    return path;
  }

  private static TestUnit withoutMethod(TestDescriptor descriptor) {
    String name = descriptor.getDisplayName();
    String className = engine(descriptor);
    for (TestDescriptor node = descriptor; node != null; node = parent(node)) {
      ClassSource type = source(node, ClassSource.class);
      if (type != null) {
        className = type.getClassName();
        break;
      }
      if (node != descriptor && !isEngine(node)) {
        name = node.getDisplayName() + '/' + name;
      }
    }
    return TestUnit.unaddressable(className, name, className, "it is no method");
  }
}
