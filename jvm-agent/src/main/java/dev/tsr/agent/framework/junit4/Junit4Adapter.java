package dev.tsr.agent.framework.junit4;

import dev.tsr.agent.framework.Activity;
import dev.tsr.agent.framework.Session;
import dev.tsr.agent.hook.Adapter;
import dev.tsr.agent.hook.Exit;
import dev.tsr.agent.hook.Site;
import dev.tsr.agent.listen.Listener;
import dev.tsr.agent.listen.RunningClass;
import java.lang.instrument.UnmodifiableClassException;
import java.lang.reflect.Field;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.Consumer;
import org.junit.runner.Description;
import org.junit.runner.Runner;
import org.junit.runner.notification.RunNotifier;

/**
 * JUnit 4, and JUnit 3 run by it. Each runner is filtered once, as it is built. That also serves
 * the vintage engine, whose own way of removing tests takes quadratic time.
 */
public final class Junit4Adapter implements Adapter {
  private final Session session;
  private final OpenRunners runners;
  private final Junit4Events events;

  /** For each runner being built, the tests of the runners built within it. */
  private final Deque<Set<Description>> building = new ArrayDeque<>();

  private final Map<Runner, Built> classes = Collections.synchronizedMap(new WeakHashMap<>());
  private Runner lastBuilt;

  /** Those of the build's own runs. The vintage engine can have several at once. */
  private final Set<RunNotifier> notifiers = Collections.newSetFromMap(new IdentityHashMap<>());

  public Junit4Adapter(Session session) {
    this.session = session;
    this.runners = new OpenRunners(session);
    this.events = session.traces() ? new Junit4Events(session, runners) : null;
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
    Class<?> type = (Class<?>) testClass;
    if (events == null) {
      return runner -> built(type, (Runner) runner);
    }
    Runnable discovered = session.listener().discovering(type.getName());
    return runner -> {
      try {
        return built(type, (Runner) runner);
      } finally {
        discovered.run();
      }
    };
  }

  private synchronized Runner built(Class<?> testClass, Runner runner)
      throws ReflectiveOperationException, UnmodifiableClassException {
    Set<Description> settled = building.pop();
    session.end(Activity.JUNIT4_DISCOVERY);
    // Builders call builders, so the same runner comes by more than once.
    if (runner != null && runner != lastBuilt) {
      session.weaver.weave(
          runner.getClass().getMethod("run", RunNotifier.class).getDeclaringClass(), Site.RUN);
      RunnerTests tests = new RunnerTests(testClass, runner, settled, session.traces());
      if (events != null) {
        events.expect(tests.units);
        classes.put(runner, new Built(testClass.getName(), settled));
      }
      lastBuilt = new RunnerFilter(session, tests, settled).apply(runner);
      settled.addAll(tests.units.keySet());
    }
    if (!building.isEmpty()) {
      building.peek().addAll(settled);
    }
    // The vintage engine would take an empty runner for a test, and takes null for no test class.
    boolean forVintage = session.current() == Activity.PLATFORM_DISCOVERY;
    if (forVintage && building.isEmpty() && classes.containsKey(runner)) {
      classes.get(runner).isRunByVintage = true;
    }
    return runner == null || forVintage && lastBuilt instanceof EmptyRunner ? null : lastBuilt;
  }

  private static Object withoutEmpty(Object runners) {
    if (runners != null) {
      ((List<?>) runners).removeIf(EmptyRunner.class::isInstance);
    }
    return runners;
  }

  private Exit run(Runner runner, RunNotifier given) {
    if (events == null) {
      boolean began = session.begin(Activity.JUNIT4_RUN);
      return began ? Exit.then(() -> session.end(Activity.JUNIT4_RUN)) : Exit.NONE;
    }
    if (isListenedTo(given)) {
      return Exit.judging(runClass(runner));
    }
    if (!begin(runner, given)) {
      return Exit.NONE;
    }
    given.addListener(events);
    Consumer<Boolean> endClass = runClass(runner);
    return Exit.judging(
        threw -> {
          end(given);
          given.removeListener(events);
          endClass.accept(threw);
        });
  }

  private synchronized boolean isListenedTo(RunNotifier given) {
    return notifiers.contains(given);
  }

  private synchronized boolean begin(Runner runner, RunNotifier given) {
    Built built = classes.get(runner);
    boolean joins =
        session.traces() && !notifiers.isEmpty() && built != null && built.isRunByVintage;
    return (joins || session.begin(Activity.JUNIT4_RUN)) && notifiers.add(given);
  }

  private synchronized void end(RunNotifier given) {
    notifiers.remove(given);
    if (notifiers.isEmpty()) {
      session.end(Activity.JUNIT4_RUN);
    }
  }

  /** Returns what to do when the runner has finished, given whether it threw. */
  private Consumer<Boolean> runClass(Runner runner) {
    Listener listener = session.listener();
    // Removed meanwhile, since a runner's method may call the one it overrides.
    Built built = classes.remove(runner);
    Set<Description> tests = built != null ? built.tests : testsOf(runner);
    List<RunningClass> around = runners.around(tests);
    RunningClass run =
        built != null ? RunningClass.of(built.name, around) : RunningClass.container(around);
    if (built == null) {
      listener.checkpoint(around);
    }
    listener.classStarted(run);
    runners.add(run, tests);
    return threw -> {
      runners.remove(run);
      if (threw) {
        listener.brokeOff(run.inside);
      }
      listener.classFinished(run, false);
      if (built == null) {
        listener.checkpoint(around);
      } else {
        classes.put(runner, built);
      }
    };
  }

  private Set<Description> testsOf(Runner runner) {
    return session.traces() ? RunnerTests.leaves(runner.getDescription()) : Collections.emptySet();
  }

  /** What is known of a runner that was built for a class. */
  private static final class Built {
    final String name;
    final Set<Description> tests;
    boolean isRunByVintage;

    Built(String name, Set<Description> tests) {
      this.name = name;
      this.tests = tests;
    }
  }
}
