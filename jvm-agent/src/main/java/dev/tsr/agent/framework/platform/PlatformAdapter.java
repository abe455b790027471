package dev.tsr.agent.framework.platform;

import dev.tsr.agent.framework.Activity;
import dev.tsr.agent.framework.Session;
import dev.tsr.agent.hook.Adapter;
import dev.tsr.agent.hook.Exit;
import dev.tsr.agent.hook.Site;
import dev.tsr.agent.select.TestUnit;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.engine.support.hierarchical.SameThreadHierarchicalTestExecutorService;

/**
 * The JUnit Platform. Tests of the vintage and TestNG engines are left to the adapters of their own
 * frameworks, so they have the same names under every provider and are handled once.
 */
public final class PlatformAdapter implements Adapter {
  private final Session session;
  private final PlatformEvents events;

  /** Kotest reports the end of a test with another descriptor, which has the id but no parent. */
  private final Map<UniqueId, TestDescriptor> running = new ConcurrentHashMap<>();

  private int discoveryDepth;

  /** The listener of the build's own run. A suite, or a test that launches a run, has another. */
  private volatile Object listener;

  public PlatformAdapter(Session session) {
    this.session = session;
    this.events = session.traces() ? new PlatformEvents(session) : null;
  }

  @Override
  public Exit enter(Site site, Object receiver, Object[] arguments) {
    switch (site) {
      case DISCOVER:
      case DISCOVER_BEFORE_1_7:
        return discover();
      case DISCOVERED:
        return Exit.then(() -> discovered((TestDescriptor) arguments[1]));
      case STARTED:
        return Exit.then(() -> started(receiver, (TestDescriptor) arguments[0]));
      case FINISHED:
        if (receiver == listener) {
          TestDescriptor given = (TestDescriptor) arguments[0];
          TestDescriptor started = running.remove(given.getUniqueId());
          finished(started == null ? given : started, (TestExecutionResult) arguments[1]);
        }
        return Exit.NONE;
      case SKIPPED:
        if (receiver == listener) {
          events.skipped((TestDescriptor) arguments[0], (String) arguments[1]);
        }
        return Exit.NONE;
      case PARAMETER:
        if (Lifecycles.DEFAULT.equals(arguments[0])) {
          return events::lifecycleConfigured;
        }
        boolean isSwitch = String.valueOf(arguments[0]).endsWith(".execution.parallel.enabled");
        return isSwitch && forcesSerial() ? value -> "false" : Exit.NONE;
      case SPOCK_EXECUTOR:
        return forcesSerial() ? pool -> new SameThreadHierarchicalTestExecutorService() : Exit.NONE;
      case SUITE_RESULT:
        return session.selection.filters() ? PlatformAdapter::allowEmptySuite : Exit.NONE;
      default:
        throw new IllegalArgumentException(site.name());
    }
  }

  private synchronized Exit discover() {
    if (discoveryDepth == 0 && !session.begin(Activity.PLATFORM_DISCOVERY)) {
      return Exit.NONE;
    }
    discoveryDepth++;
    return Exit.then(this::endDiscovery);
  }

  private synchronized void endDiscovery() {
    if (--discoveryDepth == 0) {
      session.end(Activity.PLATFORM_DISCOVERY);
    }
  }

  /** A suite discovers within a discovery; its tests are part of the outer tree. */
  private synchronized void discovered(TestDescriptor root) {
    if (discoveryDepth == 1 && session.traces()) {
      for (TestDescriptor node : Descriptors.units(root)) {
        TestUnit test = Descriptors.unit(node);
        session.listener().found(test, !session.selection.runs(test));
      }
    }
    if (discoveryDepth == 1 && session.selection.filters()) {
      PlatformFilter.apply(root, session.selection);
    }
  }

  private void started(Object receiver, TestDescriptor descriptor) {
    if (descriptor.isRoot() && session.begin(Activity.PLATFORM_RUN)) {
      listener = receiver;
    }
    if (receiver == listener) {
      running.put(descriptor.getUniqueId(), descriptor);
      Activity engine = Descriptors.delegatingEngine(descriptor);
      if (engine != null) {
        session.begin(engine);
      }
      if (events != null) {
        events.started(descriptor);
      }
    }
  }

  private void finished(TestDescriptor descriptor, TestExecutionResult result) {
    Activity engine = Descriptors.delegatingEngine(descriptor);
    if (engine != null) {
      session.end(engine);
    }
    if (descriptor.isRoot()) {
      listener = null;
      session.end(Activity.PLATFORM_RUN);
    }
    if (events != null) {
      events.finished(descriptor, result);
    }
  }

  private boolean forcesSerial() {
    Activity current = session.current();
    boolean inOtherFramework = current == Activity.JUNIT4_RUN || current == Activity.TESTNG_RUN;
    return session.isSerial() && !inOtherFramework && !events.isInTest();
  }

  /** The user's own filters may remove the last tests that the selection left in a suite. */
  private static Object allowEmptySuite(Object result) {
    boolean isEmpty =
        result != null
            && ((TestExecutionResult) result)
                .getThrowable()
                .filter(cause -> cause.getClass().getSimpleName().startsWith("NoTestsDiscovered"))
                .isPresent();
    return isEmpty ? TestExecutionResult.successful() : result;
  }
}
