package dev.tsr.agent.framework.platform;

import dev.tsr.agent.framework.Session;
import dev.tsr.agent.record.ClassRun;
import dev.tsr.agent.record.Outcome;
import dev.tsr.agent.record.Recorder;
import dev.tsr.agent.select.TestUnit;
import java.util.IdentityHashMap;
import java.util.Map;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.TestTag;
import org.junit.platform.engine.support.descriptor.ClassSource;
import org.junit.platform.engine.support.descriptor.MethodSource;

/** Passes the Platform's execution events to the recorder. */
final class PlatformEvents {
  private final Recorder recorder;
  private final Orders orders = new Orders();
  private final Map<TestDescriptor, ClassRun> classes = new IdentityHashMap<>();

  /** The running nodes that are a test, or a part of one such as an invocation. */
  private final Map<TestDescriptor, TestUnit> units = new IdentityHashMap<>();

  PlatformEvents(Session session) {
    recorder = session.recorder();
  }

  synchronized boolean isInTest() {
    return !units.isEmpty();
  }

  synchronized void started(TestDescriptor node) {
    if (node.isRoot()) {
      recorder.checkpoint();
    } else if (!Descriptors.isDelegated(node)) {
      TestUnit test = unit(node);
      ClassSource type = Descriptors.source(node, ClassSource.class);
      if (test != null) {
        units.put(node, test);
        if (node.isTest()) {
          recorder.testStarted(node, test);
        } else {
          recorder.prepared(test);
        }
      } else if (type != null) {
        classes.put(node, recorder.classStarted(type.getClassName()));
      }
    }
  }

  synchronized void finished(TestDescriptor node, TestExecutionResult result) {
    Outcome outcome = outcome(result);
    TestUnit test = units.remove(node);
    ClassRun run = classes.remove(node);
    if (run != null) {
      recorder.classFinished(run, outcome == Outcome.FAILED);
    } else if (test != null && !recorder.testFinished(node, outcome)) {
      recorder.workedFor(test);
      if (outcome != Outcome.PASSED) {
        recorder.outcome(test, outcome);
      }
    } else if (node.isRoot()) {
      recorder.checkpoint();
    } else if (test == null && outcome == Outcome.FAILED && !Descriptors.isDelegated(node)) {
      recorder.setupFailed();
    }
  }

  synchronized void skipped(TestDescriptor node) {
    if (Descriptors.isDelegated(node)) {
      return;
    }
    TestUnit test = unit(node);
    if (test == null) {
      node.getChildren().forEach(this::skipped);
    } else {
      recorder.prepared(test);
      recorder.outcome(test, Outcome.SKIPPED);
    }
  }

  /** The test that a node is or belongs to, or null if it is a class or the like. */
  private TestUnit unit(TestDescriptor node) {
    TestUnit test = units.get(Descriptors.parent(node));
    if (test == null && (node.isTest() || Descriptors.source(node, MethodSource.class) != null)) {
      test = Descriptors.unit(node);
      orders.collect(node, test.orders);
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
