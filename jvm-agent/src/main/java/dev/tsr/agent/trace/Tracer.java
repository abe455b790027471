package dev.tsr.agent.trace;

import dev.tsr.agent.listen.Listener;
import dev.tsr.agent.listen.Outcome;
import dev.tsr.agent.listen.RunningClass;
import dev.tsr.agent.select.TestUnit;
import dev.tsr.agent.trace.StateObserver.Look;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Turns any framework's events into the scopes of a trace. */
public final class Tracer implements Listener {
  private final Trace trace;
  private final StateObserver state;
  private final SoleClass soleClass;
  private final boolean isSerial;
  private final Runnable beforeClose;
  private final Timeline timeline = new Timeline();
  private final ClassScope outside = timeline.outside;
  private final Map<RunningClass, ClassScope> classes = new IdentityHashMap<>();
  private final List<ClassScope> scopesApart = new ArrayList<>();
  private final Map<String, TestScope> tests = new LinkedHashMap<>();
  private final Map<Object, TestScope> invocations = new HashMap<>();

  /** The tests that are running, with what they run in. */
  private final Map<TestScope, List<ClassScope>> running = new IdentityHashMap<>();

  private final Set<String> found = new HashSet<>();

  /** The classes whose work could not be kept apart from that of others. */
  private final Set<String> overlapped = new HashSet<>();

  private int classCount;
  private Moment lastTestEnd;
  private Moment lastLook = new Moment();
  private Thread firstThread;
  private boolean hasSeveralThreads;

  /** If the run {@code isSerial}, the trace also tells each test's preparing from its own work. */
  public Tracer(Trace trace, StateObserver state, boolean isSerial, Runnable beforeClose) {
    this.state = state;
    this.soleClass = new SoleClass(state, trace.slots);
    this.trace = trace;
    this.isSerial = isSerial;
    this.beforeClose = beforeClose;
  }

  @Override
  public synchronized void found(TestUnit test, boolean left) {
    if (found.add(test.owner + '\n' + test.id)) {
      Event event = new Event("found").with("id", test.id).with("owner", test.owner);
      trace.add(event.with("left", left).flag("unaddressable", test.unaddressable != null));
    }
  }

  @Override
  public Runnable discovering(String className) {
    return apart(
        className,
        scope -> {
          if (scope.slots.hasNew()) {
            trace.add(new Event("discovery").with("name", className), scope.slots);
          }
        });
  }

  /** Opens a scope whose work does not count for those around it. */
  synchronized Runnable apart(String name, Consumer<ClassScope> keeper) {
    List<ClassScope> around = new ArrayList<>(classes.values());
    around.add(outside);
    for (ClassScope outer : scopesApart) {
      if (outer.thread == Thread.currentThread()) {
        around.add(outer);
      }
    }
    ClassScope scope =
        new ClassScope(name, -1, timeline.leaveToSurroundings(around, now(Look.BETWEEN_TESTS)));
    timeline.enter(around, scope.start);
    scopesApart.add(scope);
    return () -> endApart(scope, around, keeper);
  }

  private synchronized void endApart(
      ClassScope scope, List<ClassScope> around, Consumer<ClassScope> keeper) {
    scopesApart.remove(scope);
    finish(scope, around);
    keeper.accept(scope);
  }

  @Override
  public synchronized void checkpoint(List<RunningClass> around) {
    timeline.leaveToSurroundings(scopes(around), now(Look.BETWEEN_TESTS));
    endStretch();
    if (outside.openWithin == 0) {
      writeTests(null);
      writeShared();
      trace.flush();
    }
  }

  @Override
  public synchronized void classStarted(RunningClass run) {
    List<ClassScope> around = scopes(run.around);
    if (run.isPrepared) {
      soleClass.started(run);
    }
    Moment now =
        run.isPrepared
            ? now(Look.BETWEEN_TESTS)
            : timeline.leaveToSurroundings(around, now(Look.BETWEEN_TESTS));
    ClassScope scope = new ClassScope(run.name, run.name == null ? -1 : classCount++, now);
    if (run.isPrepared) {
      scope.take(timeline.claim(around, now), now);
    } else {
      soleClass.started(run);
    }
    timeline.enter(around, now);
    classes.put(run, scope);
    if (run.name != null) {
      trace.libraries.testBegins();
    }
    if (isSerial && run.name != null && !run.isInHindsight && isBusyElsewhere()) {
      noteOverlap();
    }
    endStretch();
  }

  @Override
  public synchronized void classFinished(RunningClass run, boolean failed) {
    ClassScope scope = classes.get(run);
    List<ClassScope> around = scopes(run.around);
    finish(scope, around);
    classes.remove(run);
    scope.failed |= failed;
    soleClass.finished(run, !hasSeveralThreads, scope.slots);
    if (scope.name == null) {
      ClassScope heir = innermostClass(around);
      heir.slots.addAll(scope.slots.takeNew());
      heir.effort.add(scope.effort);
      heir.failed |= scope.failed;
      return;
    }
    state.classEnded(scope.name);
    trace.servers.classEnded(scope);
    if (!hasSeveralThreads && running.isEmpty() && innermostClass(around) == outside) {
      trace.libraries.countOnly(Thread.currentThread());
    }
    writeTests(scope);
    writeShared();
    Event event = new Event("class").with("number", scope.number).with("name", scope.name);
    trace.add(scope.effort.addTo(event).flag("failed", scope.failed), scope.slots);
    trace.flush();
  }

  private void finish(ClassScope scope, List<ClassScope> around) {
    Moment now = now(Look.AFTER_A_CLASS);
    scope.take(scope.since, now);
    timeline.leave(around, now);
    endStretch();
  }

  @Override
  public synchronized void setupFailed(List<RunningClass> around) {
    List<ClassScope> scopes = scopes(around);
    for (int i = scopes.size() - 1; i > 0; i--) {
      scopes.get(i).failed = true;
      if (scopes.get(i).thread == Thread.currentThread()) {
        return;
      }
    }
    outside.failed |= scopes.size() == 1;
  }

  @Override
  public synchronized void brokeOff(List<RunningClass> around) {
    innermostClass(scopes(around)).failed = true;
  }

  @Override
  public synchronized void testOpened(TestUnit test, List<RunningClass> around) {
    open(test, around);
  }

  @Override
  public synchronized void testClosed(TestUnit test, Outcome outcome) {
    TestScope scope = tests.get(test.id);
    if (outcome != Outcome.PASSED) {
      scope.ended(outcome);
      scope.invocations += outcome == Outcome.FAILED ? 1 : 0;
    }
    close(scope);
  }

  @Override
  public synchronized void testStarted(Object key, TestUnit test, List<RunningClass> around) {
    TestScope scope = open(test, around);
    if (isSerial && scope.invokedAt == null) {
      scope.invokedAt = new Moment();
    }
    TestScope unfinished = invocations.put(key, scope);
    if (unfinished != null) {
      // Nothing will tell how it ended, so it must run again.
      unfinished.ended(Outcome.FAILED);
      close(unfinished);
    }
  }

  @Override
  public synchronized boolean testFinished(Object key, Outcome outcome) {
    TestScope scope = invocations.remove(key);
    if (scope != null) {
      if (scope.invokedAt != null) {
        scope.own.addAll(scope.invokedAt.slotsSince());
        scope.invokedAt = invocations.containsValue(scope) ? scope.invokedAt : null;
      }
      scope.invocations++;
      scope.ended(outcome);
      close(scope);
    }
    return scope != null;
  }

  @Override
  public synchronized void workedFor(TestUnit test, boolean failed, List<RunningClass> around) {
    TestScope scope = open(test, around);
    scope.ended(failed ? Outcome.FAILED : null);
    close(scope);
  }

  @Override
  public synchronized void outcome(TestUnit test, Outcome outcome, List<RunningClass> around) {
    TestScope scope = open(test, around);
    scope.invocations++;
    scope.ended(outcome);
    close(scope);
  }

  @Override
  public synchronized void skipped(List<TestUnit> skipped, List<RunningClass> around) {
    List<ClassScope> scopes = scopes(around);
    Moment now = now(Look.BETWEEN_TESTS);
    int[] reasons = timeline.claim(scopes, now).slotsSince();
    for (TestUnit test : skipped) {
      TestScope scope = scope(test, scopes);
      scope.slots.addAll(reasons);
      scope.invocations++;
    }
    timeline.enter(scopes, now);
    timeline.leave(scopes, now);
  }

  @Override
  public synchronized void unreached(TestUnit test, Outcome outcome, List<RunningClass> around) {
    scope(test, scopes(around)).ended(outcome);
  }

  /** While a test is open, more invocations of it need nothing of the probe. */
  private TestScope open(TestUnit test, List<RunningClass> around) {
    List<ClassScope> scopes = scopes(around);
    TestScope scope = scope(test, scopes);
    soleClass.worksFor(test.className);
    if (scope.open == 0 || !timeline.isCoveredBy(scope.since)) {
      Moment now = now(Look.BEFORE_MORE_OF_A_TEST);
      Moment from = timeline.claim(scopes, now);
      // One at a time, what a test did on another thread has not prepared this one.
      if (isSerial && overlapped.isEmpty() && lastTestEnd != null && from.isBefore(lastTestEnd)) {
        from = lastTestEnd;
      }
      if (scope.open == 0) {
        scope.take(from, now);
        scope.since = now;
        timeline.enter(scopes, now);
        endStretch();
        running.put(scope, scopes);
        trace.libraries.testBegins();
        if (isSerial && running.size() > 1) {
          noteOverlap();
        }
      } else {
        scope.slots.addAll(from.slotsSince());
      }
    }
    scope.open++;
    return scope;
  }

  private void close(TestScope scope) {
    if (--scope.open == 0) {
      List<ClassScope> around = running.remove(scope);
      Moment now = now(Look.BETWEEN_TESTS, true);
      scope.take(scope.since, now);
      scope.loaded = trace.loadedCount();
      lastTestEnd = now;
      timeline.leave(around, now);
      endStretch();
    }
  }

  private TestScope scope(TestUnit test, List<ClassScope> around) {
    TestScope scope = tests.get(test.id);
    if (scope == null) {
      found(test, false);
      scope = new TestScope(test);
      tests.put(test.id, scope);
    } else if (test.unaddressable != null
        || scope.test.whyUnlistable() == null && test.whyUnlistable() != null) {
      scope.test = test;
    }
    if (scope.open == 0) {
      scope.loaded = trace.loadedCount();
    }
    for (ClassScope run : around) {
      if (run.name != null) {
        scope.runsIn(run);
      }
    }
    return scope;
  }

  /** The names of the shared contexts of the classes that are running. */
  synchronized List<String> contextsInUse() {
    List<String> contexts = new ArrayList<>();
    classes.values().forEach(scope -> contexts.addAll(scope.contexts));
    return contexts;
  }

  synchronized void usesContext(String className, String name, int slot) {
    for (ClassScope scope : classes.values()) {
      if (className.equals(scope.name)) {
        scope.slots.add(slot);
        scope.contexts.add(name);
      }
    }
  }

  @Override
  public void problem(String message) {
    trace.problem(message);
  }

  @Override
  public synchronized void close(boolean inOrder) {
    beforeClose.run();
    checkpoint(Collections.emptyList());
    trace.close(inOrder && outside.openWithin == 0 && tests.isEmpty());
  }

  /**
   * A hook can fail the build, so its code counts for all tests. What it closes and deletes
   * doesn't. The trace has ended before, since a hook may never do so.
   */
  public synchronized void shutdownHooksEnded() {
    SlotSet probes = new SlotSet();
    for (int slot : outside.since.slotsSince()) {
      if (!trace.slots.classOf(slot).isEmpty()) {
        outside.slots.add(slot);
      } else if (trace.slots.isProbe(slot)) {
        probes.add(slot);
      }
    }
    if (outside.openWithin == 0) {
      trace.addAfterEnd(outside.slots, probes);
    }
  }

  private boolean isBusyElsewhere() {
    boolean isBusy = !running.isEmpty();
    for (ClassScope scope : classes.values()) {
      isBusy |= scope.name != null && scope.thread != Thread.currentThread();
    }
    return isBusy;
  }

  private void noteOverlap() {
    running.keySet().forEach(scope -> overlapped.add(scope.test.className));
    classes.values().forEach(scope -> overlapped.add(scope.name));
  }

  private Moment now(Look look) {
    return now(look, !running.isEmpty());
  }

  /** Ends a stretch, whose last slots tell what it changed. */
  private Moment now(Look look, boolean isOfTest) {
    firstThread = firstThread == null ? Thread.currentThread() : firstThread;
    hasSeveralThreads |= firstThread != Thread.currentThread();
    state.look(running.isEmpty() ? look : Look.BEFORE_MORE_OF_A_TEST);
    boolean isOfClass = isOfTest;
    boolean hasContext = false;
    for (ClassScope scope : classes.values()) {
      isOfClass |= scope.name != null;
      hasContext |= !scope.contexts.isEmpty();
    }
    trace.servers.endStretch(lastLook, isOfClass, hasContext);
    lastLook = new Moment();
    return lastLook;
  }

  private void endStretch() {
    trace.sharedWork.endStretch(running.isEmpty());
  }

  private List<ClassScope> scopes(List<RunningClass> around) {
    List<ClassScope> scopes = new ArrayList<>(around.size() + 1);
    scopes.add(outside);
    for (RunningClass run : around) {
      ClassScope scope = classes.get(run);
      if (scope != null) {
        scopes.add(scope);
      }
    }
    return scopes;
  }

  private ClassScope innermostClass(List<ClassScope> around) {
    ClassScope innermost = outside;
    for (ClassScope scope : around) {
      innermost = scope.name == null ? innermost : scope;
    }
    return innermost;
  }

  /** Writes the tests of a class that has finished, or all if it is null. */
  private void writeTests(ClassScope finished) {
    for (Iterator<TestScope> all = tests.values().iterator(); all.hasNext(); ) {
      TestScope scope = all.next();
      if (scope.open == 0 && (finished == null || scope.endsWith(finished))) {
        Event event = scope.event().flag("overlapped", overlapped.contains(scope.test.className));
        if (isSerial) {
          event.with("prepared", trace.numbers(scope.slots.without(scope.own)));
        }
        trace.add(event, scope.slots);
        all.remove();
      }
    }
  }

  /** Writes what any test may depend on. */
  private void writeShared() {
    trace.sharedWork.write(trace);
    trace.libraries.write();
    for (Map.Entry<RunningClass, ClassScope> open : classes.entrySet()) {
      if (open.getKey().name == null && innermostClass(scopes(open.getKey().around)) == outside) {
        outside.slots.addAll(open.getValue().slots.takeNew());
      }
    }
    if (outside.slots.hasNew() || outside.failed) {
      trace.add(new Event("outside").flag("failed", outside.failed), outside.slots);
      outside.failed = false;
    }
  }
}
