package dev.tsr.agent.framework.junit4;

import dev.tsr.agent.framework.Annotations;
import dev.tsr.agent.select.TestUnit;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import junit.framework.Test;
import junit.framework.TestSuite;
import org.junit.runner.Description;
import org.junit.runner.Runner;
import org.junit.runner.manipulation.Filterable;

/** Names the tests of one runner, apart from those that runners built within it have settled. */
final class RunnerTests {
  final Class<?> testClass;
  final Description root;
  final Map<Description, TestUnit> units = new HashMap<>();

  private final Set<Description> settled;
  private final boolean withDetails;
  private final String unfilterable;
  private final Map<String, TestUnit> byId = new HashMap<>();
  private final Map<String, TestUnit> classes = new HashMap<>();
  private final Map<String, Map<String, Method>> methods = new HashMap<>();

  RunnerTests(Class<?> testClass, Runner runner, Set<Description> settled, boolean withDetails)
      throws IllegalAccessException {
    this.testClass = testClass;
    this.settled = settled;
    this.withDetails = withDetails;
    this.root = runner.getDescription();
    this.unfilterable = whyUnfilterable(runner, root);
    collect(root, root);
  }

  /** A test that runs when its runner's class does. */
  static TestUnit unaddressable(Description description, String owner, String why) {
    TestName name = new TestName(description);
    String className = name.className == null ? owner : name.className;
    TestUnit test = TestUnit.unaddressable(className, name.method, owner, why);
    test.oddName = name.isOdd;
    return test;
  }

  /** The tests at or beneath a node. */
  static Set<Description> leaves(Description node) {
    Set<Description> leaves = new HashSet<>();
    addLeaves(node, leaves);
    return leaves;
  }

  private static void addLeaves(Description node, Set<Description> leaves) {
    if (node.isTest()) {
      leaves.add(node);
    }
    for (Description child : node.getChildren()) {
      addLeaves(child, leaves);
    }
  }

  private void collect(Description node, Description parent) {
    if (!node.isTest()) {
      for (Description child : node.getChildren()) {
        collect(child, node);
      }
    } else if (!settled.contains(node) && node != root) {
      units.put(node, unit(node, parent));
    }
  }

  private TestUnit unit(Description leaf, Description parent) {
    TestName name = new TestName(leaf);
    Map<String, Method> known = methods.computeIfAbsent(name.className, this::methodsOf);
    Method method = known.get(name.method);
    String owner = testClass.getName();
    if (method == null && known.containsKey(parent.getDisplayName())) {
      // Named after its arguments, which may change from run to run, under a node for the method.
      String why = "its runner names it after its arguments";
      TestUnit test = TestUnit.unaddressable(name.className, parent.getDisplayName(), owner, why);
      test.oddName = true;
      return test;
    }
    if (method == null || unfilterable != null) {
      return unaddressable(leaf, owner, method == null ? "it is no method" : unfilterable);
    }
    return byId.computeIfAbsent(name.className + '#' + name.method, id -> unit(name, method));
  }

  private TestUnit unit(TestName name, Method method) {
    TestUnit test = TestUnit.of(name.className, name.method);
    if (withDetails) {
      TestUnit ofClass = classes.computeIfAbsent(name.className, this::describe);
      test.tags.addAll(ofClass.tags);
      test.orders.addAll(ofClass.orders);
      addCategories(method, test);
    }
    return test;
  }

  /** What a class says of each of its tests. */
  private TestUnit describe(String className) {
    TestUnit all = TestUnit.of(className, "");
    Class<?> type = load(className);
    addCategories(type, all);
    for (String order : new String[] {"org.junit.FixMethodOrder", "org.junit.runner.OrderWith"}) {
      if (Annotations.find(type, order) != null) {
        all.orders.add(className + '#' + order);
      }
    }
    return all;
  }

  private static void addCategories(AnnotatedElement element, TestUnit test) {
    Annotation found = Annotations.find(element, "org.junit.experimental.categories.Category");
    if (found != null) {
      for (Class<?> category : (Class<?>[]) Annotations.value(found)) {
        test.tags.add(category.getName());
      }
    }
  }

  private Map<String, Method> methodsOf(String className) {
    Map<String, Method> byName = new HashMap<>();
    Class<?> type = className == null ? null : load(className);
    try {
      for (Method method : type == null ? new Method[0] : type.getMethods()) {
        if (!byName.containsKey(method.getName()) || method.getAnnotations().length > 0) {
          byName.put(method.getName(), method);
        }
      }
    } catch (LinkageError missingClass) {
      // The runner reports this as a failing test of its own making.
    }
    return byName;
  }

  private Class<?> load(String className) {
    try {
      return Class.forName(className, false, testClass.getClassLoader());
    } catch (ClassNotFoundException | LinkageError noClass) {
      return null;
    }
  }

  private static String whyUnfilterable(Runner runner, Description root)
      throws IllegalAccessException {
    if (!(runner instanceof Filterable)) {
      return "its runner, " + runner.getClass().getName() + ", takes no filter";
    }
    Test junit3 = junit3Test(runner);
    if (junit3 == null) {
      return null;
    }
    // JUnit's filter looks at the top level of a plain suite only.
    boolean isFlat =
        junit3 instanceof TestSuite && root.getChildren().stream().allMatch(Description::isTest);
    return isFlat ? null : "it is in a nested or decorated JUnit 3 suite";
  }

  private static Test junit3Test(Runner runner) throws IllegalAccessException {
    for (Class<?> type = runner.getClass(); type != null; type = type.getSuperclass()) {
      if (type.getName().startsWith("org.junit.internal.runners.")) {
        for (Field field : type.getDeclaredFields()) {
          if (field.getType() == Test.class) {
            field.setAccessible(true);
            return (Test) field.get(runner);
          }
        }
      }
    }
    return null;
  }
}
