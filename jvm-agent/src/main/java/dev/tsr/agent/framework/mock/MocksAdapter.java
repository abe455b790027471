package dev.tsr.agent.framework.mock;

import dev.tsr.agent.framework.Session;
import dev.tsr.agent.hook.Adapter;
import dev.tsr.agent.hook.Exit;
import dev.tsr.agent.hook.Site;
import dev.tsr.agent.listen.FixtureListener;

/** Reports the making of Mockito's mocks and spies, whose state lies outside their fields. */
public final class MocksAdapter implements Adapter {
  private final FixtureListener listener;

  public MocksAdapter(Session session) {
    listener = session.fixtures();
  }

  @Override
  public Exit enter(Site site, Object receiver, Object[] arguments) {

    return made -> {
      if (made != null && site == Site.MOCK) {
        listener.mockMade(made.getClass(), receiver.getClass());
      } else if (made != null) {
        listener.mockOpened(made, (Class<?>) arguments[0]);
      }
      return made;
    };
  }
}
