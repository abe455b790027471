package dev.tsr.agent.trace.state;

import dev.tsr.agent.trace.Slots;
import dev.tsr.agent.trace.Trace;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.LongUnaryOperator;

/**
 * Credits a stretch with the methods in which other threads went on working. A worker enters its
 * loop once, so the probe at its start fires in one test only.
 */
final class Workers {
  private static final long UNKNOWN = -1;

  /** Gradle names these threads after the two ends of its connection to the test JVM. */
  private static final String GRADLE_MESSENGER = "/\\S+ to /\\S+ workers( Thread \\d+)?";

  private final Trace trace;
  private final Threads threads;
  private final Map<Thread, Sample> samples = new WeakHashMap<>();
  private boolean hasClock = true;
  private LongUnaryOperator clock;

  Workers(Trace trace, Threads threads) {
    this.trace = trace;
    this.threads = threads;
    for (Thread own : threads.alive()) {
      samples.put(own, null);
    }
  }

  void look() {
    for (Thread thread : threads.alive()) {
      Sample sample = samples.get(thread);
      if (thread == Thread.currentThread() || sample == null && samples.containsKey(thread)) {
        continue;
      }
      if (sample == null) {
        sample = threads.isOfJvm(thread) || isOfBuildTool(thread) ? null : new Sample();
        samples.put(thread, sample);
      }
      if (sample != null) {
        update(thread, sample);
      }
    }
  }

  /**
   * These report each test, and run none of the project's loops. Without them most suites need
   * neither the clock, which is slow to get, nor a stack, for which the JVM must pause.
   */
  private static boolean isOfBuildTool(Thread thread) {
    String name = thread.getName();
    return name.startsWith("surefire-forkedjvm-")
        || name.equals("process reaper")
        || name.startsWith("/") && name.matches(GRADLE_MESSENGER);
  }

  private void update(Thread thread, Sample sample) {
    long worked = timeOf(thread);
    if (worked != UNKNOWN && worked == sample.worked) {
      return;
    }
    sample.worked = worked;
    sample.slots.forEach(Slots::hit);
    sample.slots.clear();
    for (StackTraceElement frame : thread.getStackTrace()) {
      String className = frame.getClassName().replace('.', '/');
      if (trace.classes.contains(className)) {
        sample.slots.add(trace.slots.of("running", className, frame.getMethodName(), null));
      }
    }
    sample.slots.forEach(Slots::hit);
  }

  /** Sampling a stack costs far more than asking whether the thread has run. */
  @SuppressWarnings("deprecation")
  private long timeOf(Thread thread) {
    try {
      clock =
          clock == null && hasClock ? ManagementFactory.getThreadMXBean()::getThreadCpuTime : clock;
      return hasClock ? clock.applyAsLong(thread.getId()) : UNKNOWN;
    } catch (LinkageError | UnsupportedOperationException absent) {
      hasClock = false;
      return UNKNOWN;
    }
  }

  private static final class Sample {
    final List<Integer> slots = new ArrayList<>();
    long worked = UNKNOWN;
  }
}
