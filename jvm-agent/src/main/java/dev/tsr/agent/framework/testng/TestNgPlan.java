package dev.tsr.agent.framework.testng;

import dev.tsr.agent.select.Selection;
import dev.tsr.agent.select.TestUnit;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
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

  TestNgPlan(ITestNGMethod[] methods, ITestContext context, Selection selection) {
    this.methods = methods;
    Dependencies dependencies = new Dependencies(methods, context);
    for (ITestNGMethod method : methods) {
      TestUnit test = unit(method);
      test.sharesInstance = true;
      Collections.addAll(test.tags, method.getGroups());
      for (ITestNGMethod other : dependencies.of(method)) {
        TestUnit needed = unit(other);
        if (needed != test) {
          test.needs.add(needed.id);
          linkedTests.join(test.id, needed.id);
          linkedClasses.join(
              selection.shardedAs(test.className), selection.shardedAs(needed.className));
        }
      }
    }
    dependencies.byClass.values().forEach(this::count);
    for (TestUnit test : units.values()) {
      String own = selection.shardedAs(test.className);
      String first = linkedClasses.first(own);
      test.owner = first.equals(own) ? test.className : first;
    }
  }

  private void count(List<ITestNGMethod> ofClass) {
    Set<TestUnit> tests = ofClass.stream().map(this::unit).collect(Collectors.toSet());
    long priorities = ofClass.stream().map(ITestNGMethod::getPriority).distinct().count();
    Map<Object, ITestNGMethod> instances = new IdentityHashMap<>();
    ofClass.forEach(method -> instances.put(method.getInstance(), method));
    for (TestUnit test : tests) {
      test.inClass.put("tests", tests.size());
      test.inClass.put("priorities", (int) priorities);
      test.inClass.put("instances", instances.size());
    }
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

  /** This is decided in the test JVM, since only TestNG knows today's dependencies. */
  ITestNGMethod[] select(Selection selection) {
    Map<String, List<TestUnit>> linked =
        units.values().stream().collect(Collectors.groupingBy(test -> linkedTests.first(test.id)));
    linked.values().removeIf(tests -> !selection.chooses(tests));
    return Arrays.stream(methods)
        .filter(method -> linked.containsKey(linkedTests.first(unit(method).id)))
        .filter(method -> selection.inShard(unit(method).owner))
        .toArray(ITestNGMethod[]::new);
  }
}
