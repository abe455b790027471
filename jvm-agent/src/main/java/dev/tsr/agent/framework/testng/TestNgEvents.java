package dev.tsr.agent.framework.testng;

import dev.tsr.agent.framework.Session;
import dev.tsr.agent.listen.Listener;
import dev.tsr.agent.listen.Outcome;
import dev.tsr.agent.listen.RunningClass;
import dev.tsr.agent.select.TestUnit;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.testng.IConfigurationListener;
import org.testng.IInvokedMethod;
import org.testng.IInvokedMethodListener;
import org.testng.ITestContext;
import org.testng.ITestListener;
import org.testng.ITestNGMethod;
import org.testng.ITestResult;
import org.testng.SkipException;

/**
 * Passes TestNG's events on. Classes can interleave, so each class-level configuration method
 * counts as a run of its class by itself.
 */
final class TestNgEvents implements IInvokedMethodListener, ITestListener, IConfigurationListener {
  private final Session session;
  private final Listener listener;
  private final Map<String, TestUnit> expected = new ConcurrentHashMap<>();
  private final ThreadLocal<RunningClass> configuring = new ThreadLocal<>();
  private final ThreadLocal<TestUnit> lastTest = new ThreadLocal<>();
  private final ThreadLocal<ITestNGMethod> neverStarted = new ThreadLocal<>();
  private volatile boolean configurationFailed;

  TestNgEvents(Session session) {
    this.session = session;
    this.listener = session.listener();
  }

  void expect(Map<String, TestUnit> tests) {
    expected.putAll(tests);
    listener.checkpoint(session.host());
  }

  @Override
  public void beforeInvocation(IInvokedMethod invoked, ITestResult result) {
    // TestNG 6 announces a skipped test after reporting its outcome, and never ends it.
    boolean isOver =
        invoked.getTestMethod() == neverStarted.get() && result.getStatus() != ITestResult.STARTED;
    if (!isOver) {
      session.guard(() -> before(invoked.getTestMethod(), invoked.isTestMethod()));
    }
  }

  private void before(ITestNGMethod method, boolean isTest) {
    if (isTest) {
      lastTest.set(unit(method));
      listener.testStarted(Thread.currentThread(), lastTest.get(), session.host());
    } else if (method.isBeforeClassConfiguration() || method.isAfterClassConfiguration()) {
      configuring.set(RunningClass.of(TestNgPlan.className(method), session.host()));
      listener.classStarted(configuring.get());
    }
  }

  @Override
  public void afterInvocation(IInvokedMethod invoked, ITestResult result) {
    if (!invoked.isTestMethod()) {
      session.guard(() -> configured(invoked.getTestMethod(), result));
    }
  }

  /** What precedes a test, such as {@code @BeforeMethod}, is credited when the test starts. */
  private void configured(ITestNGMethod method, ITestResult result) {
    if (configuring.get() != null) {
      listener.classFinished(configuring.get(), failed(result));
      configuring.remove();
      return;
    }
    // One that throws makes TestNG skip other tests too.
    if (!isOfMethod(method) || result.getThrowable() != null) {
      share(method, failed(result));
    }
    boolean followsTest =
        method.isAfterMethodConfiguration() || method.isAfterGroupsConfiguration();
    if (followsTest && lastTest.get() != null) {
      listener.workedFor(lastTest.get(), failed(result), session.host());
    } else if (!method.isBeforeMethodConfiguration() && !method.isBeforeGroupsConfiguration()) {
      listener.checkpoint(session.host());
    }
  }

  /** Also hears of what fails before the method is invoked, such as a missing parameter. */
  @Override
  public void onConfigurationFailure(ITestResult result) {
    configurationFailed = true;
    session.guard(() -> share(result.getMethod(), true));
  }

  /** Credits what has just run to the class of a configuration method, or to all if it is wider. */
  private void share(ITestNGMethod method, boolean failed) {
    boolean isOfClass =
        isOfMethod(method)
            || method.isBeforeClassConfiguration()
            || method.isAfterClassConfiguration();
    RunningClass run =
        RunningClass.inHindsight(isOfClass ? TestNgPlan.className(method) : null, session.host());
    listener.classStarted(run);
    listener.classFinished(run, failed);
  }

  private static boolean isOfMethod(ITestNGMethod method) {
    return method.isBeforeMethodConfiguration() || method.isAfterMethodConfiguration();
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
          if (!listener.testFinished(Thread.currentThread(), outcome)) {
            neverStarted.set(result.getMethod());
            listener.outcome(unit(result.getMethod()), outcome, session.host());
          }
          if (outcome == Outcome.SKIPPED && configurationFailed || isCutOff(result)) {
            listener.unreached(unit(result.getMethod()), Outcome.FAILED, session.host());
          }
        });
  }

  /** Surefire skips what is left after a build's limit of failures by throwing. */
  private static boolean isCutOff(ITestResult result) {
    if (!(result.getThrowable() instanceof SkipException)) {
      return false;
    }
    StackTraceElement[] stack = result.getThrowable().getStackTrace();
    return stack.length > 0 && stack[0].getClassName().startsWith("org.apache.maven.surefire.");
  }

  private static boolean failed(ITestResult result) {
    return result.getThrowable() != null && !(result.getThrowable() instanceof SkipException);
  }

  private TestUnit unit(ITestNGMethod method) {
    TestUnit test = expected.get(TestNgPlan.id(method));
    String className = TestNgPlan.className(method);
    if (test == null) {
      String why = "TestNG runs it past its interceptors";
      test = TestUnit.unaddressable(className, method.getMethodName(), className, why);
      test.sharesInstance = true;
    }
    return test;
  }

  // TestNG 6 has no default methods.

  @Override
  public void onConfigurationSuccess(ITestResult result) {}

  @Override
  public void onConfigurationSkip(ITestResult result) {}

  @Override
  public void onTestStart(ITestResult result) {}

  @Override
  public void onStart(ITestContext context) {}

  @Override
  public void onFinish(ITestContext context) {}
}
