package dev.tsr.agent.framework.testng;

import dev.tsr.agent.select.Selection;
import dev.tsr.agent.select.TestUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.testng.ITestContext;
import org.testng.ITestNGMethod;

/**
 * The tests of one {@code <test>}. TestNG refuses to run a test without those it depends on, so
 * tests linked by dependencies stay together, whatever the selection or the shard.
 */
final class TestNgPlan {
  final Map<String, TestUnit> units = new TreeMap<>();

  private final ITestNGMethod[] methods;
  private final Partition linkedTests = new Partition();
  private final Partition linkedClasses = new Partition();

  TestNgPlan(ITestNGMethod[] methods, ITestContext context) {
    this.methods = methods;
    Dependencies dependencies = new Dependencies(methods, context);
    Partition groups = new Partition();
    Map<String, ITestNGMethod> firstOfClass = new HashMap<>();
    Set<String> wholeClasses = new HashSet<>();
    Set<String> withSeveralTests = new HashSet<>();
    for (ITestNGMethod method : methods) {
      TestUnit test = unit(method);
      Collections.addAll(test.tags, method.getGroups());
      for (ITestNGMethod other : dependencies.of(method)) {
        TestUnit needed = unit(other);
        if (needed != test) {
          test.needs.add(needed.id);
          linkedTests.join(test.id, needed.id);
          groups.join(test.id, needed.id);
          linkedClasses.join(
              TestUnit.topLevel(test.className), TestUnit.topLevel(needed.className));
        }
      }
      ITestNGMethod first = firstOfClass.computeIfAbsent(test.className, name -> method);
      if (keepClassWhole(method, first)) {
        wholeClasses.add(test.className);
      }
      if (unit(first) != test) {
        withSeveralTests.add(test.className);
      }
    }
    wholeClasses.retainAll(withSeveralTests);
    for (TestUnit test : units.values()) {
      if (wholeClasses.contains(test.className)) {
        groups.join(test.id, test.className);
      }
    }
    for (TestUnit test : units.values()) {
      test.group = groups.isJoined(test.id) ? groups.first(test.id) : null;
    }
  }

  /**
   * Priorities order tests, which may then rely on each other. And once a factory's instances have
   * one test each, the Platform's TestNG engine ends the class after the first instance, and
   * Surefire loses the failures of the others.
   */
  private static boolean keepClassWhole(ITestNGMethod one, ITestNGMethod other) {
    return one.getPriority() != other.getPriority() || one.getInstance() != other.getInstance();
  }

  static String className(ITestNGMethod method) {
    return method.getTestClass().getRealClass().getName();
  }

  static String id(ITestNGMethod method) {
    return className(method) + '#' + method.getMethodName();
  }

  private TestUnit unit(ITestNGMethod method) {
    return units.computeIfAbsent(
        id(method), id -> TestUnit.of(className(method), method.getMethodName()));
  }

  ITestNGMethod[] select(Selection selection) {
    Map<String, List<TestUnit>> linked = new HashMap<>();
    for (TestUnit test : units.values()) {
      linked.computeIfAbsent(linkedTests.first(test.id), first -> new ArrayList<>()).add(test);
    }
    Map<String, Boolean> chosen = new HashMap<>();
    linked.forEach((first, tests) -> chosen.put(first, selection.chooses(tests)));
    return Arrays.stream(methods)
        .filter(method -> chosen.get(linkedTests.first(unit(method).id)))
        .filter(
            method -> selection.inShard(linkedClasses.first(TestUnit.topLevel(className(method)))))
        .toArray(ITestNGMethod[]::new);
  }
}
