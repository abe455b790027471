package dev.tsr.agent.trace.state;

import dev.tsr.agent.trace.JavaLang;
import dev.tsr.agent.trace.StateObserver;
import dev.tsr.agent.trace.Trace;
import dev.tsr.agent.trace.boot.TsrProbe;
import java.lang.instrument.Instrumentation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;

/** Decides which roots each stretch of work can have changed, and has them compared. */
public final class StateWatch implements StateObserver {
  /** A thread that holds a loader's lock must not wait for a look that needs it. */
  private static final int PATIENCE_MILLIS = 200;

  private static final ProjectClass NO_CLASS = new ProjectClass("");

  private final Trace trace;
  private final ReentrantLock lock = new ReentrantLock();
  private final ProjectClasses project;
  private final Findings findings;
  private final Heap heap;
  private final Statics statics;
  private final JvmSettings settings;
  private final Workers workers;

  /** Beans that are plain collections or holders, which no code of their own gives away. */
  private final List<Root> plainBeans = new ArrayList<>();

  private final List<Root> newBeans = new ArrayList<>();

  /** No probe tells when these classes are used, so each look compares their fields. */
  private final Map<String, ProjectClass> ofLibraries = new HashMap<>();

  private final List<Root> keptValues = new ArrayList<>();
  private final Set<ProjectClass> inUse = new LinkedHashSet<>();
  private final Set<ProjectClass> usedInClass = new LinkedHashSet<>();
  private ProjectClass[] classOfSlot = new ProjectClass[0];
  private int keptWeight;
  private int looks;
  private long lookedAt;

  private StateWatch(Trace trace, Set<String> inLibraries) {
    this.trace = trace;
    Threads threads = new Threads();
    Set<String> names = new HashSet<>(trace.classes);
    project = new ProjectClasses(names);
    for (String name : inLibraries) {
      if (Depth.isFollowed(name.replace('/', '.')) && names.add(name)) {
        ofLibraries.put(name, project.named(name));
      }
    }
    findings = new Findings(trace);
    heap = new Heap(new Snapshots(project, threads), findings);
    statics = new Statics(heap, findings);
    settings = new JvmSettings(heap, findings, trace.setByContexts);
    workers = new Workers(trace, threads);
  }

  public static StateWatch start(
      Trace trace, Set<String> inLibraries, Instrumentation instrumentation)
      throws ReflectiveOperationException {
    JavaLang.open(instrumentation, Memory.PACKAGE);
    return new StateWatch(trace, inLibraries);
  }

  @Override
  public boolean watchesInLibrary(String className) {
    return ofLibraries.containsKey(className);
  }

  @Override
  public void defined(String className, ClassLoader loader, byte[] bytes) {
    project.defined(project.named(className), loader, bytes);
  }

  @Override
  public void initialised(String className, Object type) {
    ProjectClass owner = project.named(className);
    if (!owner.waiting.isEmpty()) {
      ifFree(() -> statics.adopt(owner, (Class<?>) type));
    }
  }

  @Override
  public void kept(Object value) {
    if (value == null || value instanceof String || isShared(value)) {
      return;
    }
    boolean isWatched =
        keptWeight < Heap.LARGEST_ROOT
            && ifFree(() -> keptWeight += watch(null, value, keptValues));
    findings.hasMissedValues |= !isWatched;
  }

  @Override
  public void beanMade(Object bean) {
    Class<?> type = bean == null ? Object.class : bean.getClass();
    boolean isPlain = type.getName().startsWith("java.util.");
    // A container may intercept calls in a subclass of its own making.
    if (isPlain || project.hosts(type) || project.isOrExtends(type)) {
      locked(() -> watch(Root.CONTEXT, bean, isPlain ? plainBeans : newBeans));
    }
  }

  @Override
  public void mockMade(Class<?> maker, Class<?> type) {
    if (Mocks.with(maker).made(type)) {
      heap.snapshots.forgetShape(type);
    }
  }

  @Override
  public void mockOpened(Class<?> maker, Object scope, Object mocked) {
    settings.openMocks.add(Mocks.with(maker), scope, mocked);
  }

  private int watch(String name, Object object, List<Root> roots) {
    Object part = heap.snapshots.partFor(object);
    if (!(part instanceof Snapshot) || name != null && ((Snapshot) part).isBean) {
      return 0;
    }
    Root root = new Root(name, (Snapshot) part);
    root.top.isBean |= name != null;
    roots.add(root);
    return heap.adopt(root);
  }

  @Override
  public void contextStarted() {
    locked(
        () -> {
          newBeans.addAll(plainBeans);
          findings.mutedRoot = Root.CONTEXT;
          heap.compare(newBeans);
          findings.mutedRoot = null;
          newBeans.clear();
        });
  }

  /**
   * Its static fields are compared from now on only after code that names them. Otherwise every
   * test would pay for the fixtures of all earlier classes. What they share with another root is
   * still compared as a part of that.
   */
  @Override
  public void classEnded(String name) {
    ProjectClass ended = project.named(name.replace('.', '/'));
    if (ended != null) {
      locked(() -> ended.statics.forEach(Root::retire));
    }
  }

  @Override
  public void remember(boolean remembers) {
    locked(
        () -> {
          findings.earlier.restart(remembers);
          settings.forgetChanges();
        });
  }

  @Override
  public Set<String> restored() {
    Set<String> restored = new HashSet<>();
    locked(
        () -> {
          restored.addAll(findings.earlier.restored(heap.snapshots.threads));
          settings.addRestored(restored);
        });
    return restored;
  }

  @Override
  public boolean isShared(Object object) {
    return heap.snapshots.has(object);
  }

  @Override
  public boolean isLooking() {
    return lock.isHeldByCurrentThread();
  }

  @Override
  public void look(Look look) {
    locked(() -> compareWhatWasUsed(look));
  }

  private void compareWhatWasUsed(Look look) {
    workers.look();
    looks++;
    long since = lookedAt;
    lookedAt = TsrProbe.mark();
    for (int slot : TsrProbe.since(since)) {
      ProjectClass used = classOf(slot);
      if (used != NO_CLASS && used.enteredIn != looks) {
        used.enteredIn = looks;
        inUse.add(used);
      }
    }
    usedInClass.addAll(inUse);
    Set<ProjectClass> used = look == Look.AFTER_A_CLASS ? usedInClass : inUse;
    if (!used.isEmpty()) {
      compare(used);
    }
    if (look != Look.BEFORE_MORE_OF_A_TEST) {
      used.clear();
      inUse.clear();
    }
  }

  private void compare(Set<ProjectClass> used) {
    List<Root> roots = new ArrayList<>(keptValues);
    roots.addAll(settings.roots);
    roots.addAll(plainBeans);
    for (ProjectClass entered : used) {
      addRoots(entered, roots);
      entered.fieldOwners.forEach(owner -> addRoots(owner, roots));
    }
    for (ProjectClass watched : ofLibraries.values()) {
      addRoots(watched, roots);
    }
    heap.compare(roots);
    settings.report();
    keptValues.clear();
    keptWeight = 0;
    findings.hasMissedValues = false;
  }

  private void addRoots(ProjectClass named, List<Root> roots) {
    if (named.namedIn != looks) {
      named.namedIn = looks;
      if (!named.waiting.isEmpty()) {
        statics.adopt(named, null);
      }
      roots.addAll(named.statics);
      roots.addAll(named.holders);
      named.supertypes.forEach(supertype -> addRoots(supertype, roots));
    }
  }

  private ProjectClass classOf(int slot) {
    if (slot >= classOfSlot.length) {
      classOfSlot = Arrays.copyOf(classOfSlot, 2 * slot);
    }
    if (classOfSlot[slot] == null) {
      ProjectClass named = project.named(trace.slots.classOf(slot));
      classOfSlot[slot] = named == null ? NO_CLASS : named;
    }
    return classOfSlot[slot];
  }

  private void locked(Runnable work) {
    if (!isLooking()) {
      lock.lock();
      runAndUnlock(work);
    }
  }

  /** For calls from the project's code. What they leave undone counts as a change later. */
  private boolean ifFree(Runnable work) {
    boolean wasInterrupted = Thread.interrupted();
    try {
      return !isLooking()
          && lock.tryLock(PATIENCE_MILLIS, TimeUnit.MILLISECONDS)
          && runAndUnlock(work);
    } catch (InterruptedException interrupted) {
      wasInterrupted = true;
      return false;
    } finally {
      if (wasInterrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private boolean runAndUnlock(Runnable work) {
    try {
      work.run();
      return true;
    } catch (StackOverflowError inTheDepthsOfATest) {
      return false;
    } catch (RuntimeException | Error failure) {
      trace.problem("shared state could not be watched: " + failure);
      return false;
    } finally {
      lock.unlock();
    }
  }
}
