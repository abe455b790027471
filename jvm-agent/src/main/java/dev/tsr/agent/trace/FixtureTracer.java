package dev.tsr.agent.trace;

import dev.tsr.agent.listen.FixtureListener;
import dev.tsr.agent.listen.Service;
import java.util.List;
import java.util.function.Consumer;

/** Puts the starts and the uses of contexts, databases and containers into a trace. */
public final class FixtureTracer implements FixtureListener {
  private final Trace trace;
  private final StateObserver state;
  private final Tracer tracer;
  private final ContextBuilds builds = new ContextBuilds();

  public FixtureTracer(Trace trace, StateObserver state, Tracer tracer) {
    this.trace = trace;
    this.state = state;
    this.tracer = tracer;
  }

  @Override
  public Runnable contextBuilding() {
    return tracer.apart(null, builds::add);
  }

  @Override
  public Runnable contextStarting(String name, String className) {
    Moment start = new Moment();
    trace.startingContexts.incrementAndGet();
    return () -> {
      trace.startingContexts.decrementAndGet();
      state.contextStarted();
      long nanos = System.nanoTime() - start.nanos;
      Effort.CONTEXT_NANOS.addAndGet(nanos);
      Effort.CONTEXT_LOADS.addAndGet(Effort.loadsOutsideContexts() - start.loads);
      Event event = new Event("context").with("name", name);
      writeSince(start, event.with("nanos", nanos + builds.takeNanos()), builds.slots());
    };
  }

  @Override
  public void contextUsed(String name, String className) {
    int slot = trace.slots.of("context", name, null, null);
    Slots.hit(slot);
    tracer.usesContext(className, name, slot);
  }

  /** It counts for the contexts of all classes that are running. */
  @Override
  public Runnable beanStarting() {
    List<String> contexts = tracer.contextsInUse();
    Moment start = contexts.isEmpty() ? null : new Moment();
    return () ->
        contexts.forEach(name -> writeSince(start, new Event("context").with("name", name)));
  }

  @Override
  public void beanMade(Object bean) {
    if (trace.startingContexts.get() > 0 || !tracer.contextsInUse().isEmpty()) {
      state.beanMade(bean);
    }
  }

  @Override
  public void mockMade(Class<?> maker, Class<?> type) {
    state.mockMade(maker, type);
  }

  @Override
  public void mockOpened(Class<?> maker, Object scope, Object mocked) {
    state.mockOpened(maker, scope, mocked);
  }

  @Override
  public void stateUsed(String words, boolean isChanged) {
    Slots.hit(trace.slots.of("uses", words, null, null));
    // What a context does as it starts counts for all its users already.
    if (isChanged && trace.startingContexts.get() == 0) {
      Slots.hit(trace.slots.of("changed", "named " + words, "named " + words, "element"));
    }
  }

  @Override
  public void statementRan(String database, String sql, boolean updates, boolean isCommitted) {
    stateUsed(database, false);
    String when =
        trace.startingContexts.get() > 0 ? "starting" : isCommitted ? "committed" : "open";
    Slots.hit(trace.slots.of(updates ? "update" : "query", database, sql, when));
  }

  @Override
  public Consumer<Service> serviceStarting() {
    Moment start = new Moment();
    return service -> {
      boolean isKnown = service.imageId != null;
      String source = isKnown ? service.imageId + ' ' + service.daemon : null;
      Slots.hit(trace.slots.of(isKnown ? "image" : "container", service.image, source, null));
      service.mounts.forEach(path -> Slots.hit(trace.slots.of("mount", path, service.image, null)));
      int[] ports = service.ports.stream().mapToInt(Integer::intValue).toArray();
      Event event = new Event("service").with("name", service.image).with("member", service.host);
      writeSince(start, event.with("ports", ports).flag("networked", service.isNetworked));
    };
  }

  @Override
  public void serviceUsed(String image, boolean isChanged) {
    Slots.hit(trace.slots.of("service", image, isChanged ? "changed" : null, null));
  }

  private void writeSince(Moment start, Event event, int... earlier) {
    SlotSet slots = new SlotSet();
    slots.addAll(earlier);
    synchronized (tracer) {
      slots.addAll(start.slotsSince());
      trace.add(event, slots);
    }
  }
}
