package dev.tsr.agent.coverage;

import dev.tsr.agent.hook.Site;
import dev.tsr.agent.hook.Weaver;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.util.BitSet;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/**
 * Takes the probes that were hit since the last look. They are put back for the length of each of
 * JaCoCo's own dumps, so the user's exec file holds what it would without tsr.
 */
public final class Probes {
  private final Set<String> classes;
  private final Weaver weaver;
  private final Consumer<String> problems;
  private volatile Callable<Class<?>> agent;
  private volatile ProbeStore store;
  private BiConsumer<ProbedClass, BitSet> watcher;

  /** Null unless probes are kept for {@link #take}. */
  private Hits pending;

  private int dumps;

  /** Follows the probes of {@code classes}, once it is started. */
  public Probes(Set<String> classes, Weaver weaver, Consumer<String> problems) {
    this.classes = classes;
    this.weaver = weaver;
    this.problems = problems;
  }

  public boolean areRecorded() {
    return pending != null;
  }

  /** Borrows the JVM's JaCoCo agent, or starts the one in {@code jar} if there is none. */
  public void record(Instrumentation instrumentation, String jar)
      throws IOException, ReflectiveOperationException {
    pending = new Hits();
    agent = Jacoco.borrowOrStart(instrumentation, jar, classes, problems);
  }

  /** Follows the agent that the build starts from {@code jar}, if it is JaCoCo's. */
  public void borrow(String jar) throws IOException {
    agent = Jacoco.borrow(jar);
  }

  /** Has each probe that is taken shown to {@code watcher}, by one thread at a time. */
  public void watch(BiConsumer<ProbedClass, BitSet> watcher) {
    this.watcher = watcher;
  }

  /** Takes the probes that were hit since the last look, once it is connected. */
  public void poll() {
    if (store != null) {
      synchronized (store.lock) {
        gather();
      }
    }
  }

  /** Returns the probes hit since the last call. One thread calls this at a time. */
  public Hits take() {
    connect();
    if (store == null || pending == null) {
      return new Hits();
    }
    synchronized (store.lock) {
      gather();
      Hits hits = pending;
      pending = new Hits();
      return hits;
    }
  }

  /** Not done at the start, since the user's agent may come after this one. */
  public synchronized void connect() {
    if (agent == null) {
      return;
    }
    try {
      ProbeStore found = new ProbeStore(agent.call(), classes);
      weaver.weave(found.runtimeData, Site.DUMP, Site.RESET);
      store = found;
    } catch (Exception | LinkageError failure) {
      problems.accept("JaCoCo's probes cannot be read: " + failure);
    }
    agent = null;
  }

  /** Returns what to do after the dump that JaCoCo is about to make. */
  public Runnable beforeDump() {
    if (store == null) {
      return () -> {};
    }
    synchronized (store.lock) {
      gather();
      dumps++;
      store.classes().forEach(type -> type.setTaken(true));
    }
    return this::afterDump;
  }

  private void afterDump() {
    synchronized (store.lock) {
      if (--dumps == 0) {
        store.classes().forEach(type -> type.setTaken(false));
      }
    }
  }

  /** JaCoCo is about to clear its probes, at the user's wish. */
  public void beforeReset() {
    if (store != null) {
      synchronized (store.lock) {
        gather();
        store.classes().forEach(ProbedClass::forgetTaken);
      }
    }
  }

  private void gather() {
    if (dumps > 0) {
      return;
    }
    for (ProbedClass type : store.classes()) {
      BitSet probes = type.take();
      if (probes != null && pending != null) {
        pending.add(type, probes);
      }
      if (probes != null && watcher != null) {
        watcher.accept(type, probes);
      }
    }
  }
}
