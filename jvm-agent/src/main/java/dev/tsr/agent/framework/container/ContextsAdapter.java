package dev.tsr.agent.framework.container;

import dev.tsr.agent.framework.Getters;
import dev.tsr.agent.framework.Session;
import dev.tsr.agent.hook.Adapter;
import dev.tsr.agent.hook.Exit;
import dev.tsr.agent.hook.Site;
import dev.tsr.agent.listen.FixtureListener;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;

/** Reports which test classes share each of a container's contexts, and what starting it costs. */
public final class ContextsAdapter implements Adapter {
  private final FixtureListener listener;

  /**
   * By the container's own key, if it has one. A context is named after the first class that used
   * it.
   */
  private final Map<Object, String> names = new ConcurrentHashMap<>();

  private final AtomicBoolean starting = new AtomicBoolean();

  /** That of the last start. A container without keys runs one context at a time. */
  private volatile String running;

  public ContextsAdapter(Session session) {
    listener = session.fixtures();
  }

  @Override
  public Exit enter(Site site, Object receiver, Object[] arguments)
      throws ReflectiveOperationException {
    if (site == Site.CONTEXT_BUILD) {
      return Exit.then(listener.contextBuilding());
    }
    if (site == Site.CONTEXT_OF_CLASS) {
      String own = ((Class<?>) arguments[1]).getName();
      listener.contextUsed(own, own);
      return Exit.then(listener.contextStarting(own, own));
    }
    Object request = arguments[0];
    Object found = Getters.get(request, "getTestClass");
    // JUnit's ExtensionContext stands for one test, and Spring's configuration for one context.
    boolean isKey = !(found instanceof Optional);
    String className = ((Class<?>) (isKey ? found : ((Optional<?>) found).get())).getName();
    String name = isKey ? names.computeIfAbsent(request, key -> className) : className;
    if (site == Site.CONTEXT_USE) {
      return Exit.then(
          () -> listener.contextUsed(isKey || running == null ? name : running, className));
    }
    running = isKey ? running : name;
    // A parent context starts within its child's start.
    if (!starting.compareAndSet(false, true)) {
      return Exit.NONE;
    }
    Runnable started = listener.contextStarting(name, className);
    return Exit.then(
        () -> {
          starting.set(false);
          started.run();
        });
  }
}
