package dev.tsr.pit;

import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;
import static org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder.request;

import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.platform.commons.JUnitException;
import org.junit.platform.engine.TestSource;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;
import org.junit.platform.launcher.core.LauncherFactory;
import org.pitest.help.PitHelpError;
import org.pitest.testapi.Configuration;
import org.pitest.testapi.Description;
import org.pitest.testapi.TestSuiteFinder;
import org.pitest.testapi.TestUnit;
import org.pitest.testapi.TestUnitExecutionListener;
import org.pitest.testapi.TestUnitFinder;

/** Finds the test methods of a class for PIT. */
final class MethodFinder implements Configuration {
  private final Launcher launcher = LauncherFactory.create();

  /** Ahead of PIT's support for JUnit 4. */
  @Override
  public int priority() {
    return DEFAULT_PRIORITY - 1;
  }

  @Override
  public TestUnitFinder testUnitFinder() {
    return this::find;
  }

  @Override
  public TestSuiteFinder testSuiteFinder() {
    return type -> Collections.emptyList();
  }

  @Override
  public Optional<PitHelpError> verifyEnvironment() {
    return Optional.empty();
  }

  private List<TestUnit> find(Class<?> type, TestUnitExecutionListener listener) {
    List<TestUnit> tests = new ArrayList<>();
    boolean isFoundWithItsOuterClass =
        type.isMemberClass() && !Modifier.isStatic(type.getModifiers());
    if (isFoundWithItsOuterClass) {
      return tests;
    }
    TestPlan plan;
    try {
      // By name, because some extensions load the class again.
      plan = launcher.discover(request().selectors(selectClass(type.getName())).build());
    } catch (JUnitException cannotRunAlone) {
      Description wholeClass = new Description("[engine:any]/[class:" + type.getName() + "]", type);
      listener.executionStarted(wholeClass);
      listener.executionFinished(wholeClass, false, cannotRunAlone);
      return tests;
    }
    Map<Object, List<String>> idsByMethod = new LinkedHashMap<>();
    plan.getRoots().forEach(engine -> collect(plan, engine, idsByMethod));
    for (List<String> ids : idsByMethod.values()) {
      MethodUnit test = new MethodUnit(launcher, type, ids);
      test.runUnmutated(listener);
      tests.add(test);
    }
    return tests;
  }

  private static void collect(
      TestPlan plan, TestIdentifier parent, Map<Object, List<String>> idsByMethod) {
    for (TestIdentifier node : plan.getChildren(parent)) {
      Optional<TestSource> method = node.getSource().filter(MethodSource.class::isInstance);
      if (method.isPresent() || plan.getChildren(node).isEmpty()) {
        Object key = method.isPresent() ? method.get() : node;
        idsByMethod.computeIfAbsent(key, first -> new ArrayList<>()).add(node.getUniqueId());
      } else {
        collect(plan, node, idsByMethod);
      }
    }
  }
}
