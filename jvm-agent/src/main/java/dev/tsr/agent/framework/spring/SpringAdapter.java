package dev.tsr.agent.framework.spring;

import dev.tsr.agent.framework.Session;
import dev.tsr.agent.hook.Adapter;
import dev.tsr.agent.hook.Exit;
import dev.tsr.agent.hook.Site;
import dev.tsr.agent.listen.Listener;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Reports which test classes share each of Spring's cached contexts, and what starting it costs.
 */
public final class SpringAdapter implements Adapter {
  private final Listener listener;

  /** By Spring's own cache key. A context is named after the first class that used it. */
  private final Map<Object, String> names = new ConcurrentHashMap<>();

  private final AtomicBoolean starting = new AtomicBoolean();

  public SpringAdapter(Session session) {
    listener = session.listener();
  }

  @Override
  public Exit enter(Site site, Object receiver, Object[] arguments)
      throws ReflectiveOperationException {
    Object configuration = arguments[0];
    Object testClass = configuration.getClass().getMethod("getTestClass").invoke(configuration);
    String className = ((Class<?>) testClass).getName();
    String name = names.computeIfAbsent(configuration, key -> className);
    if (site == Site.CONTEXT_USE) {
      return Exit.then(() -> listener.contextUsed(name, className));
    }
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
