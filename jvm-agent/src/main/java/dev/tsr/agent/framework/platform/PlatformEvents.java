package dev.tsr.agent.framework.platform;

import dev.tsr.agent.framework.Session;
import dev.tsr.agent.listen.Listener;
import dev.tsr.agent.listen.Outcome;
import dev.tsr.agent.listen.RunningClass;
import dev.tsr.agent.select.TestUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.TestTag;
import org.junit.platform.engine.support.descriptor.ClassSource;

/** Passes the Platform's execution events on. */
final class PlatformEvents {
  /** Why JUnit 6 skips what is left after a build's limit of failures. */
  private static final String CANCELLED = "Execution cancelled";

  private final Session session;
  private final Listener listener;
  private final Orders orders = new Orders();
  private final Lifecycles lifecycles = new Lifecycles();
  private final Map<TestDescriptor, RunningClass> containers = new IdentityHashMap<>();

  /** The running nodes that are a test, or a part of one such as an invocation. */
  private final Map<TestDescriptor, TestUnit> units = new IdentityHashMap<>();

  private final Set<String> reached = new HashSet<>();

  PlatformEvents(Session session) {
    this.session = session;
    this.listener = session.listener();
  }

  synchronized boolean isInTest() {
    return !units.isEmpty();
  }

  Object lifecycleConfigured(Object value) {
    lifecycles.configured(value);
    return value;
  }

  synchronized void started(TestDescriptor node) {
    if (Descriptors.isDelegated(node) && !Descriptors.isEngine(node)) {
      return;
    }
    List<RunningClass> around = around(node);
    if (node.isRoot()) {
      listener.checkpoint(around);
    }
    TestUnit test = node.isRoot() ? null : unit(node);
    if (test == null) {
      containerStarted(node, around);
      return;
    }
    units.put(node, test);
    if (node.isTest()) {
      listener.testStarted(node, test, around);
    } else {
      listener.testOpened(test, around);
    }
  }

  private void containerStarted(TestDescriptor node, List<RunningClass> around) {
    ClassSource type = node.isRoot() ? null : Descriptors.source(node, ClassSource.class);
    // These set nothing up after they start, so what follows prepares their first class.
    boolean isBare = Descriptors.isJupiter(node) || Descriptors.engine(node).equals("spock");
    if (type == null && isBare) {
      return;
    }
    RunningClass run =
        type == null
            ? RunningClass.container(around)
            : RunningClass.prepared(type.getClassName(), around);
    containers.put(node, run);
    listener.classStarted(run);
    if (Descriptors.isDelegated(node)) {
      session.host(run.inside);
    }
  }

  synchronized void finished(TestDescriptor node, TestExecutionResult result) {
    Outcome outcome = outcome(result);
    TestUnit test = units.remove(node);
    if (test == null) {
      containerFinished(node, outcome);
    } else if (!listener.testFinished(node, outcome)) {
      listener.testClosed(test, outcome);
    }
  }

  private void containerFinished(TestDescriptor node, Outcome outcome) {
    boolean isDelegated = Descriptors.isDelegated(node);
    if (isDelegated && !Descriptors.isEngine(node)) {
      return;
    }
    RunningClass run = containers.remove(node);
    List<RunningClass> inside = run == null ? around(node) : run.inside;
    boolean failed = outcome == Outcome.FAILED;
    if (outcome != Outcome.PASSED) {
      for (TestDescriptor beneath : Descriptors.units(node)) {
        if (!reached.contains(Descriptors.unit(beneath).id)) {
          listener.unreached(unit(beneath), outcome, inside);
        }
      }
    }
    if (failed && (node.isRoot() || isDelegated)) {
      listener.brokeOff(inside);
    } else if (failed && (run == null || run.name == null)) {
      listener.setupFailed(inside);
    }
    if (run != null) {
      listener.classFinished(run, failed);
    }
    if (isDelegated) {
      session.host(Collections.emptyList());
    }
    if (node.isRoot()) {
      reached.clear();
      listener.checkpoint(Collections.emptyList());
    }
  }

  synchronized void skipped(TestDescriptor node, String reason) {
    if (Descriptors.isDelegated(node)) {
      return;
    }
    List<TestUnit> tests = new ArrayList<>();
    TestUnit whole = unit(node);
    if (whole != null) {
      tests.add(whole);
    } else {
      Descriptors.units(node).forEach(beneath -> tests.add(unit(beneath)));
    }
    List<RunningClass> around = around(node);
    listener.skipped(tests, around);
    if (CANCELLED.equals(reason)) {
      tests.forEach(test -> listener.unreached(test, Outcome.FAILED, around));
    }
  }

  private List<RunningClass> around(TestDescriptor node) {
    for (TestDescriptor outer = node; outer != null; outer = Descriptors.parent(outer)) {
      RunningClass run = containers.get(outer);
      if (run != null) {
        return run.inside;
      }
    }
    return Collections.emptyList();
  }

  /** The test that a node is or belongs to, or null if it is a class or the like. */
  private TestUnit unit(TestDescriptor node) {
    TestUnit test = units.get(Descriptors.parent(node));
    if (test == null && Descriptors.isUnit(node)) {
      test = Descriptors.unit(node);
      reached.add(test.id);
      orders.collect(node, test.orders);
      test.sharesInstance = lifecycles.sharesInstance(node);
      for (TestTag tag : node.getTags()) {
        test.tags.add(tag.getName());
      }
    }
    return test;
  }

  private static Outcome outcome(TestExecutionResult result) {
    switch (result.getStatus()) {
      case SUCCESSFUL:
        return Outcome.PASSED;
      case ABORTED:
        return Outcome.ABORTED;
      default:
        return Outcome.FAILED;
    }
  }
}
