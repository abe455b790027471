package dev.tsr.agent.framework.testng;

import dev.tsr.agent.framework.Activity;
import dev.tsr.agent.framework.Session;
import dev.tsr.agent.hook.Adapter;
import dev.tsr.agent.hook.Exit;
import dev.tsr.agent.hook.Site;
import java.util.concurrent.atomic.AtomicInteger;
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

  private volatile TestNgEvents events;

  public TestNgAdapter(Session session) {
    this.session = session;
  }

  @Override
  public Exit enter(Site site, Object receiver, Object[] arguments) {
    if (site == Site.TESTNG_RUN) {
      return run((TestNG) receiver);
    }
    if (depth.get() == 1 && site == Site.TESTNG_METHODS) {
      TestNgPlan plan = new TestNgPlan((ITestNGMethod[]) arguments[0], (ITestContext) receiver);
      if (events != null) {
        events.expect(plan.units);
      }
      arguments[0] = plan.select(session.selection);
    } else if (depth.get() == 1 && session.isSerial()) {
      makeSerial(((ISuite) receiver).getXmlSuite());
    }
    return Exit.NONE;
  }

  private Exit run(TestNG testNg) {
    if (!session.begin(Activity.TESTNG_RUN)) {
      depth.addAndGet(2);
      return Exit.then(() -> depth.addAndGet(-2));
    }
    depth.incrementAndGet();
    if (session.records()) {
      events = new TestNgEvents(session);
      session.guard(() -> testNg.addListener((ITestNGListener) events));
    }
    if (session.isSerial()) {
      testNg.setSuiteThreadPoolSize(1);
    }
    return Exit.then(
        () -> {
          depth.decrementAndGet();
          session.end(Activity.TESTNG_RUN);
          if (events != null) {
            session.recorder().checkpoint();
          }
        });
  }

  private static void makeSerial(XmlSuite suite) {
    suite.setParallel(XmlSuite.ParallelMode.NONE);
    suite.getTests().forEach(test -> test.setParallel(XmlSuite.ParallelMode.NONE));
  }
}
