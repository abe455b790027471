package dev.tsr.agent.framework.junit4;

import dev.tsr.agent.framework.Session;
import dev.tsr.agent.listen.Listener;
import dev.tsr.agent.listen.Outcome;
import dev.tsr.agent.select.TestUnit;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.runner.Description;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;

/** Passes JUnit 4's events on. JUnit would report an exception here as a failure. */
final class Junit4Events extends RunListener {
  private final Session session;
  private final Listener listener;
  private final OpenRunners runners;
  private final Set<Description> reached = ConcurrentHashMap.newKeySet();
  private final Map<Description, TestUnit> expected = new ConcurrentHashMap<>();
  private final Map<Description, Outcome> running = new ConcurrentHashMap<>();

  Junit4Events(Session session, OpenRunners runners) {
    this.session = session;
    this.listener = session.listener();
    this.runners = runners;
  }

  /** A test may be in several runners, and is unaddressable if it is so in any. */
  void expect(Map<Description, TestUnit> tests) {
    tests.forEach(
        (description, test) ->
            expected.merge(description, test, (a, b) -> a.unaddressable != null ? a : b));
  }

  boolean isInTest() {
    return !running.isEmpty();
  }

  @Override
  public void testStarted(Description description) {
    session.guard(
        () -> {
          running.put(description, Outcome.PASSED);
          reached.add(description);
          listener.testStarted(description, unit(description), runners.around(description));
        });
  }

  @Override
  public void testFailure(Failure failure) {
    session.guard(
        () -> {
          Description description = failure.getDescription();
          if (running.replace(description, Outcome.FAILED) != null) {
            return;
          }
          if (expected.containsKey(description)) {
            ended(description, Outcome.FAILED);
          } else {
            listener.setupFailed(runners.all());
            unreached(description, Outcome.FAILED);
          }
        });
  }

  @Override
  public void testAssumptionFailure(Failure failure) {
    session.guard(
        () -> {
          if (!running.replace(failure.getDescription(), Outcome.PASSED, Outcome.ABORTED)) {
            unreached(failure.getDescription(), Outcome.ABORTED);
          }
        });
  }

  @Override
  public void testFinished(Description description) {
    session.guard(() -> listener.testFinished(description, running.remove(description)));
  }

  @Override
  public void testIgnored(Description description) {
    session.guard(
        () -> {
          // Before JUnit 4.5, this is how a running test's failed assumption is reported.
          if (running.replace(description, Outcome.ABORTED) != null) {
            return;
          }
          if (expected.containsKey(description)) {
            ended(description, Outcome.SKIPPED);
          } else {
            unreached(description, Outcome.SKIPPED);
          }
        });
  }

  private void ended(Description test, Outcome outcome) {
    reached.add(test);
    listener.outcome(unit(test), outcome, runners.around(test));
  }

  private void unreached(Description node, Outcome outcome) {
    for (Description test : RunnerTests.leaves(node)) {
      if (expected.containsKey(test) && reached.add(test)) {
        listener.unreached(unit(test), outcome, runners.around(test));
      }
    }
  }

  private TestUnit unit(Description description) {
    TestUnit test = expected.get(description);
    return test != null
        ? test
        : RunnerTests.unaddressable(description, "junit", "its runner does not announce it");
  }
}
