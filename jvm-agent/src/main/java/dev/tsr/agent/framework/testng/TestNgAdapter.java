package dev.tsr.agent.framework.testng;

import dev.tsr.agent.framework.Activity;
import dev.tsr.agent.framework.Session;
import dev.tsr.agent.hook.Adapter;
import dev.tsr.agent.hook.Exit;
import dev.tsr.agent.hook.Site;
import java.util.Arrays;
import java.util.Collections;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.testng.IClass;
import org.testng.ISuite;
import org.testng.ITestContext;
import org.testng.ITestNGListener;
import org.testng.ITestNGMethod;
import org.testng.TestNG;
import org.testng.xml.XmlSuite;

/**
 * TestNG. It filters where the method interceptors begin, without being one: their number changes
 * how TestNG orders tests. Under the Platform it leaves discovery alone, which may see one class at
 * a time and so miss dependencies.
 */
public final class TestNgAdapter implements Adapter {
  private final Session session;

  /** Above 1 while a test runs TestNG itself. */
  private final AtomicInteger depth = new AtomicInteger();

  /** TestNG asks for an instance again and again, even while it prepares a test. */
  private final Set<Object> made =
      Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

  private volatile TestNgEvents events;

  public TestNgAdapter(Session session) {
    this.session = session;
  }

  @Override
  public Exit enter(Site site, Object receiver, Object[] arguments) {
    if (site == Site.TESTNG_RUN) {
      return run((TestNG) receiver);
    }
    if (site == Site.TESTNG_INSTANCE) {
      return made.add(receiver) ? making(((IClass) receiver).getRealClass()) : Exit.NONE;
    }
    if (depth.get() == 1 && site == Site.TESTNG_METHODS) {
      TestNgPlan plan =
          new TestNgPlan(
              (ITestNGMethod[]) arguments[0], (ITestContext) receiver, session.selection);
      if (events != null) {
        events.expect(plan.units);
      }
      ITestNGMethod[] selected = plan.select(session.selection);
      arguments[0] = selected;
      if (session.traces()) {
        Set<String> kept = Arrays.stream(selected).map(TestNgPlan::id).collect(Collectors.toSet());
        plan.units.forEach((id, test) -> session.listener().found(test, !kept.contains(id)));
      }
    } else if (depth.get() == 1 && session.isSerial()) {
      makeSerial(((ISuite) receiver).getXmlSuite());
    }
    return Exit.NONE;
  }

  /** The instance of a class that serves others is no work for that class alone. */
  private Exit making(Class<?> type) {
    boolean isOwnRun = depth.get() == 1 || session.current() == Activity.PLATFORM_DISCOVERY;
    return session.traces() && isOwnRun && !SharedClasses.servesOthers(type)
        ? Exit.then(session.listener().discovering(type.getName()))
        : Exit.NONE;
  }

  private Exit run(TestNG testNg) {
    if (!session.begin(Activity.TESTNG_RUN)) {
      depth.addAndGet(2);
      return Exit.then(() -> depth.addAndGet(-2));
    }
    depth.incrementAndGet();
    if (session.traces()) {
      events = new TestNgEvents(session);
      session.guard(() -> testNg.addListener((ITestNGListener) events));
    }
    if (session.isSerial()) {
      testNg.setSuiteThreadPoolSize(1);
    }
    return Exit.judging(
        threw -> {
          depth.decrementAndGet();
          session.end(Activity.TESTNG_RUN);
          if (events != null) {
            if (threw) {
              session.listener().brokeOff(session.host());
            }
            session.listener().checkpoint(session.host());
          }
        });
  }

  private static void makeSerial(XmlSuite suite) {
    suite.setParallel(XmlSuite.ParallelMode.NONE);
    suite.getTests().forEach(test -> test.setParallel(XmlSuite.ParallelMode.NONE));
  }
}
