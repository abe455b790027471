package dev.tsr.agent.framework.spring;

import dev.tsr.agent.framework.Session;
import dev.tsr.agent.hook.Adapter;
import dev.tsr.agent.hook.Exit;
import dev.tsr.agent.hook.Site;
import dev.tsr.agent.listen.Listener;

/** Reports the making of Spring's singletons, since a lazy one comes after its context's start. */
public final class BeansAdapter implements Adapter {
  private final Listener listener;

  public BeansAdapter(Session session) {
    listener = session.listener();
  }

  @Override
  public Exit enter(Site site, Object receiver, Object[] arguments) {
    return Exit.then(listener.beanStarting());
  }
}
