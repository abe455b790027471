package dev.tsr.agent.framework.junit4;

import dev.tsr.agent.framework.Session;
import dev.tsr.agent.listen.RunningClass;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.runner.Description;

/**
 * Tells what a test runs in by the tests of each running runner, since it may be on another thread.
 */
final class OpenRunners {
  private final Session session;
  private final Map<RunningClass, Open> open = new LinkedHashMap<>();

  OpenRunners(Session session) {
    this.session = session;
  }

  synchronized void add(RunningClass run, Set<Description> tests) {
    open.put(run, new Open(tests));
  }

  synchronized void remove(RunningClass run) {
    open.remove(run);
  }

  /** The runners around a test, or all of them if none announced it. */
  synchronized List<RunningClass> around(Description test) {
    for (Open runner : open.values()) {
      if (runner.tests.contains(test)) {
        return around(Collections.singleton(test));
      }
    }
    return all();
  }

  /** The runners that hold any of {@code tests} or run on this thread, and those around them. */
  synchronized List<RunningClass> around(Set<Description> tests) {
    Set<RunningClass> around = new LinkedHashSet<>(session.host());
    for (Map.Entry<RunningClass, Open> entry : open.entrySet()) {
      Open runner = entry.getValue();
      if (runner.thread == Thread.currentThread()
          || tests.stream().anyMatch(runner.tests::contains)) {
        around.addAll(entry.getKey().inside);
      }
    }
    return new ArrayList<>(around);
  }

  synchronized List<RunningClass> all() {
    List<RunningClass> all = new ArrayList<>(session.host());
    all.addAll(open.keySet());
    return all;
  }

  private static final class Open {
    final Thread thread = Thread.currentThread();
    final Set<Description> tests;

    Open(Set<Description> tests) {
      this.tests = tests;
    }
  }
}
