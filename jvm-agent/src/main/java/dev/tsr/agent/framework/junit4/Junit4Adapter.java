package dev.tsr.agent.framework.junit4;

import dev.tsr.agent.framework.Activity;
import dev.tsr.agent.framework.Session;
import dev.tsr.agent.hook.Adapter;
import dev.tsr.agent.hook.Exit;
import dev.tsr.agent.hook.Site;
import dev.tsr.agent.record.ClassRun;
import java.lang.instrument.UnmodifiableClassException;
import java.lang.reflect.Field;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import org.junit.runner.Description;
import org.junit.runner.Runner;
import org.junit.runner.notification.RunNotifier;

/**
 * JUnit 4, and JUnit 3 run by it. Each runner is filtered once, as it is built. That also serves
 * the vintage engine, whose own way of removing tests takes quadratic time.
 */
public final class Junit4Adapter implements Adapter {
  private final Session session;
  private final Junit4Events events;

  /** For each runner being built, the tests of the runners built within it. */
  private final Deque<Set<Description>> building = new ArrayDeque<>();

  private final Map<Runner, String> classes = Collections.synchronizedMap(new WeakHashMap<>());
  private Runner lastBuilt;
  private volatile RunNotifier notifier;

  public Junit4Adapter(Session session) {
    this.session = session;
    this.events = session.records() ? new Junit4Events(session) : null;
  }

  @Override
  public Exit enter(Site site, Object receiver, Object[] arguments)
      throws ReflectiveOperationException {
    switch (site) {
      case BUILD:
        return build(arguments[0]);
      case BUILD_BEFORE_4_5:
        Field testClass = receiver.getClass().getDeclaredField("fTestClass");
        testClass.setAccessible(true);
        return build(testClass.get(receiver));
      case BUILD_ALL:
        return Junit4Adapter::withoutEmpty;
      case RUN:
        return run((Runner) receiver, (RunNotifier) arguments[0]);
      case SCHEDULER:
        if (session.isSerial()
            && session.current() != Activity.PLATFORM_RUN
            && !events.isInTest()) {
          arguments[0] = SerialScheduler.insteadOf(arguments[0]);
        }
        return Exit.NONE;
      default:
        throw new IllegalArgumentException(site.name());
    }
  }

  private synchronized Exit build(Object testClass) {
    if (!session.begin(Activity.JUNIT4_DISCOVERY)) {
      return Exit.NONE;
    }
    building.push(new HashSet<>());
    return runner -> built((Class<?>) testClass, (Runner) runner);
  }

  private synchronized Runner built(Class<?> testClass, Runner runner)
      throws ReflectiveOperationException, UnmodifiableClassException {
    Set<Description> settled = building.pop();
    session.end(Activity.JUNIT4_DISCOVERY);
    // Builders call builders, so the same runner comes by more than once.
    if (runner != null && runner != lastBuilt) {
      session.weaver.weave(
          runner.getClass().getMethod("run", RunNotifier.class).getDeclaringClass(), Site.RUN);
      RunnerTests tests = new RunnerTests(testClass, runner, settled, session.records());
      if (events != null) {
        events.expect(tests.units);
        classes.put(runner, testClass.getName());
      }
      lastBuilt = new RunnerFilter(session, tests, settled).apply(runner);
      settled.addAll(tests.units.keySet());
    }
    if (!building.isEmpty()) {
      building.peek().addAll(settled);
    }
    // The vintage engine would take an empty runner for a test, and takes null for no test class.
    boolean forVintage = session.current() == Activity.PLATFORM_DISCOVERY;
    return runner == null || forVintage && lastBuilt instanceof EmptyRunner ? null : lastBuilt;
  }

  private static Object withoutEmpty(Object runners) {
    if (runners != null) {
      ((List<?>) runners).removeIf(EmptyRunner.class::isInstance);
    }
    return runners;
  }

  private Exit run(Runner runner, RunNotifier given) {
    if (!session.begin(Activity.JUNIT4_RUN)) {
      return given == notifier ? runClass(runner) : Exit.NONE;
    }
    if (events == null) {
      return Exit.then(() -> session.end(Activity.JUNIT4_RUN));
    }
    notifier = given;
    given.addListener(events);
    Exit endClass = runClass(runner);
    return result -> {
      session.end(Activity.JUNIT4_RUN);
      notifier = null;
      given.removeListener(events);
      return endClass.exit(result);
    };
  }

  private Exit runClass(Runner runner) {
    // Removed meanwhile, since a runner's method may call the one it overrides.
    String name = classes.remove(runner);
    if (name == null) {
      session.recorder().checkpoint();
      return Exit.then(session.recorder()::checkpoint);
    }
    ClassRun run = session.recorder().classStarted(name);
    return Exit.then(
        () -> {
          classes.put(runner, name);
          session.recorder().classFinished(run, false);
        });
  }
}
