package dev.tsr.agent.framework.junit3;

import dev.tsr.agent.framework.Session;
import dev.tsr.agent.hook.Adapter;
import dev.tsr.agent.hook.Exit;
import dev.tsr.agent.hook.Site;
import junit.framework.Test;

/** Surefire's provider for projects that have JUnit 3 alone. */
public final class Junit3Adapter implements Adapter {
  private final Session session;

  public Junit3Adapter(Session session) {
    this.session = session;
  }

  @Override
  public Exit enter(Site site, Object receiver, Object[] arguments) {
    String owner = ((Class<?>) arguments[0]).getName();
    Runnable discovered = session.traces() ? session.listener().discovering(owner) : () -> {};
    return test -> {
      discovered.run();
      return test instanceof Test ? new SelectedSuite(session, owner, (Test) test) : test;
    };
  }
}
