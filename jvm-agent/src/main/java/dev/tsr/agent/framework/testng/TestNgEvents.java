package dev.tsr.agent.framework.testng;

import dev.tsr.agent.framework.Session;
import dev.tsr.agent.record.ClassRun;
import dev.tsr.agent.record.Outcome;
import dev.tsr.agent.record.Recorder;
import dev.tsr.agent.select.TestUnit;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.testng.IInvokedMethod;
import org.testng.IInvokedMethodListener;
import org.testng.ITestContext;
import org.testng.ITestListener;
import org.testng.ITestNGMethod;
import org.testng.ITestResult;
import org.testng.SkipException;

/**
 * Passes TestNG's events to the recorder. Classes can interleave, so each class-level configuration
 * method counts as a run of its class by itself.
 */
final class TestNgEvents implements IInvokedMethodListener, ITestListener {
  private final Session session;
  private final Recorder recorder;
  private final Map<String, TestUnit> expected = new ConcurrentHashMap<>();
  private final ThreadLocal<ClassRun> configuring = new ThreadLocal<>();
  private final ThreadLocal<TestUnit> lastTest = new ThreadLocal<>();

  TestNgEvents(Session session) {
    this.session = session;
    this.recorder = session.recorder();
  }

  void expect(Map<String, TestUnit> tests) {
    expected.putAll(tests);
    recorder.checkpoint();
  }

  @Override
  public void beforeInvocation(IInvokedMethod invoked, ITestResult result) {
    session.guard(() -> before(invoked.getTestMethod(), invoked.isTestMethod()));
  }

  private void before(ITestNGMethod method, boolean isTest) {
    if (isTest) {
      lastTest.set(unit(method));
      recorder.testStarted(Thread.currentThread(), lastTest.get());
    } else if (method.isBeforeClassConfiguration() || method.isAfterClassConfiguration()) {
      configuring.set(recorder.classStarted(TestNgPlan.className(method)));
    }
  }

  @Override
  public void afterInvocation(IInvokedMethod invoked, ITestResult result) {
    if (!invoked.isTestMethod()) {
      session.guard(() -> configured(invoked.getTestMethod(), failed(result)));
    }
  }

  /** What precedes a test, such as {@code @BeforeMethod}, is credited when the test starts. */
  private void configured(ITestNGMethod method, boolean failed) {
    boolean followsTest =
        method.isAfterMethodConfiguration() || method.isAfterGroupsConfiguration();
    if (configuring.get() != null) {
      recorder.classFinished(configuring.get(), failed);
      configuring.remove();
    } else if (followsTest && lastTest.get() != null) {
      recorder.workedFor(lastTest.get());
      if (failed) {
        recorder.outcome(lastTest.get(), Outcome.FAILED);
      }
    } else if (!method.isBeforeMethodConfiguration() && !method.isBeforeGroupsConfiguration()) {
      recorder.checkpoint();
    }
  }

  @Override
  public void onTestSuccess(ITestResult result) {
    finished(result, Outcome.PASSED);
  }

  @Override
  public void onTestFailure(ITestResult result) {
    finished(result, Outcome.FAILED);
  }

  @Override
  public void onTestFailedButWithinSuccessPercentage(ITestResult result) {
    finished(result, Outcome.FAILED);
  }

  /** TestNG also calls an attempt skipped if it failed and is retried, or its set-up failed. */
  @Override
  public void onTestSkipped(ITestResult result) {
    boolean aborted = result.getThrowable() instanceof SkipException;
    finished(result, failed(result) ? Outcome.FAILED : aborted ? Outcome.ABORTED : Outcome.SKIPPED);
  }

  private void finished(ITestResult result, Outcome outcome) {
    session.guard(
        () -> {
          if (!recorder.testFinished(Thread.currentThread(), outcome)) {
            recorder.outcome(unit(result.getMethod()), outcome);
          }
        });
  }

  private static boolean failed(ITestResult result) {
    return result.getThrowable() != null && !(result.getThrowable() instanceof SkipException);
  }

  private TestUnit unit(ITestNGMethod method) {
    TestUnit test = expected.get(TestNgPlan.id(method));
    String className = TestNgPlan.className(method);
    return test != null
        ? test
        : TestUnit.unaddressable(
            className, method.getMethodName(), className, "TestNG runs it past its interceptors");
  }

  // TestNG 6 has no default methods.

  @Override
  public void onTestStart(ITestResult result) {}

  @Override
  public void onStart(ITestContext context) {}

  @Override
  public void onFinish(ITestContext context) {}
}
