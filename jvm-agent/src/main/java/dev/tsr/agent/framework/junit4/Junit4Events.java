package dev.tsr.agent.framework.junit4;

import dev.tsr.agent.framework.Session;
import dev.tsr.agent.record.Outcome;
import dev.tsr.agent.record.Recorder;
import dev.tsr.agent.select.TestUnit;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.runner.Description;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;

/** Passes JUnit 4's events to the recorder. JUnit would report an exception here as a failure. */
final class Junit4Events extends RunListener {
  private final Session session;
  private final Recorder recorder;
  private final Map<Description, TestUnit> expected = new ConcurrentHashMap<>();
  private final Map<Description, Outcome> running = new ConcurrentHashMap<>();

  Junit4Events(Session session) {
    this.session = session;
    this.recorder = session.recorder();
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
          recorder.testStarted(description, unit(description));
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
            recorder.outcome(unit(description), Outcome.FAILED);
          } else {
            recorder.setupFailed();
          }
        });
  }

  @Override
  public void testAssumptionFailure(Failure failure) {
    session.guard(() -> running.replace(failure.getDescription(), Outcome.PASSED, Outcome.ABORTED));
  }

  @Override
  public void testFinished(Description description) {
    session.guard(() -> recorder.testFinished(description, running.remove(description)));
  }

  @Override
  public void testIgnored(Description description) {
    session.guard(
        () -> {
          // Before JUnit 4.5, this is how a running test's failed assumption is reported.
          if (running.replace(description, Outcome.ABORTED) == null
              && expected.containsKey(description)) {
            recorder.outcome(unit(description), Outcome.SKIPPED);
          }
        });
  }

  private TestUnit unit(Description description) {
    TestUnit test = expected.get(description);
    return test != null
        ? test
        : RunnerTests.unaddressable(description, "junit", "its runner does not announce it");
  }
}
