package dev.tsr.agent.framework.junit4;

import dev.tsr.agent.framework.Session;
import dev.tsr.agent.select.TestUnit;
import java.util.Set;
import org.junit.runner.Description;
import org.junit.runner.Runner;
import org.junit.runner.manipulation.Filter;
import org.junit.runner.manipulation.Filterable;
import org.junit.runner.manipulation.NoTestsRemainException;

/** Applies the selection to one runner. */
final class RunnerFilter extends Filter {
  private final Session session;
  private final RunnerTests tests;
  private final Set<Description> settled;

  RunnerFilter(Session session, RunnerTests tests, Set<Description> settled) {
    this.session = session;
    this.tests = tests;
    this.settled = settled;
  }

  /** Returns the runner, trimmed, or an empty one if nothing of it is to run. */
  Runner apply(Runner runner) {
    Runner trimmed = trim(runner);
    if (session.traces()) {
      Set<Description> kept =
          session.selection.filters()
              ? RunnerTests.leaves(trimmed.getDescription())
              : tests.units.keySet();
      tests.units.forEach(
          (node, test) -> session.listener().found(test, !shouldRun(node) && !kept.contains(node)));
    }
    return trimmed;
  }

  private Runner trim(Runner runner) {
    if (!session.selection.filters()) {
      return runner;
    }
    boolean lostAllMembers = tests.root.isTest() && !settled.isEmpty();
    if (lostAllMembers || !shouldRun(tests.root)) {
      return new EmptyRunner(tests.testClass);
    }
    if (hasDropped(tests.root) && runner instanceof Filterable) {
      try {
        ((Filterable) runner).filter(this);
      } catch (NoTestsRemainException none) {
        return new EmptyRunner(tests.testClass);
      }
    }
    if (hasDropped(tests.root) && ignoresFilter(runner)) {
      session.warn(
          "every test of "
              + tests.testClass.getName()
              + " may run, because its runner, "
              + runner.getClass().getName()
              + ", ignores filters");
    }
    return runner;
  }

  @Override
  public boolean shouldRun(Description node) {
    if (!node.isTest()) {
      return node.getChildren().stream().anyMatch(this::shouldRun);
    }
    TestUnit test = tests.units.get(node);
    if (test == null && settled.contains(node)) {
      return true;
    }
    String owner = tests.testClass.getName();
    return session.selection.runs(
        test != null ? test : RunnerTests.unaddressable(node, owner, "its runner hides it"));
  }

  /** Leaving out a class's unaddressable tests is only ever an attempt. */
  private boolean ignoresFilter(Runner runner) {
    for (Description node : RunnerTests.leaves(runner.getDescription())) {
      TestUnit test = tests.units.get(node);
      boolean isAttempt =
          test != null && test.unaddressable != null && session.selection.dropsClassOf(test);
      if (!isAttempt && !shouldRun(node)) {
        return true;
      }
    }
    return false;
  }

  private boolean hasDropped(Description node) {
    return node.isTest()
        ? !shouldRun(node)
        : node.getChildren().stream().anyMatch(this::hasDropped);
  }

  @Override
  public String describe() {
    return "tsr's selection";
  }
}
