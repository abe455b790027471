package dev.tsr.agent.framework.container;

import dev.tsr.agent.framework.Getters;
import dev.tsr.agent.framework.Session;
import dev.tsr.agent.hook.Adapter;
import dev.tsr.agent.hook.Exit;
import dev.tsr.agent.hook.Site;
import dev.tsr.agent.listen.FixtureListener;

/**
 * Reports the making of a container's singletons, since a lazy one comes after its context's start,
 * and the use of its caches.
 */
public final class BeansAdapter implements Adapter {
  private final FixtureListener listener;

  /** The name of the singleton that this thread is making. */
  private final ThreadLocal<Object> making = new ThreadLocal<>();

  public BeansAdapter(Session session) {
    listener = session.fixtures();
  }

  @Override
  public Exit enter(Site site, Object receiver, Object[] arguments) {
    if (site == Site.SINGLETON) {
      Object outer = making.get();
      making.set(arguments[0]);
      Runnable made = listener.beanStarting();
      return Exit.then(
          () -> {
            making.set(outer);
            made.run();
          });
    }
    if (site == Site.SINGLETON_GIVEN || site == Site.SINGLETON_HELD) {
      Runnable made = listener.beanStarting();
      return result -> {
        made.run();
        if (result != null) {
          listener.beanMade(site == Site.SINGLETON_GIVEN ? result : Getters.get(result, "getBean"));
        }
        return result;
      };
    }
    if (site == Site.BEAN_INITIALISED) {
      // The result may be a proxy, which holds no state.
      Object bean = arguments[1];
      return arguments[0].equals(making.get())
          ? Exit.then(() -> listener.beanMade(bean))
          : Exit.NONE;
    }
    listener.stateUsed("the application's caches", site == Site.CACHE_CHANGE);
    return Exit.NONE;
  }
}
