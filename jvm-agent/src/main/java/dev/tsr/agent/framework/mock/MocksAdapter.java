package dev.tsr.agent.framework.mock;

import dev.tsr.agent.framework.Getters;
import dev.tsr.agent.framework.Session;
import dev.tsr.agent.hook.Adapter;
import dev.tsr.agent.hook.Exit;
import dev.tsr.agent.hook.Site;
import dev.tsr.agent.listen.FixtureListener;
import java.util.Arrays;
import java.util.List;

/** Reports the making of Mockito's and MockK's mocks, whose state lies outside their fields. */
public final class MocksAdapter implements Adapter {
  private static final List<String> FOR_ALL_CODE = Arrays.asList("OBJECT", "STATIC", "CONSTRUCTOR");

  private final FixtureListener listener;

  public MocksAdapter(Session session) {
    listener = session.fixtures();
  }

  @Override
  public Exit enter(Site site, Object receiver, Object[] arguments) {
    return made -> {
      if (site == Site.MOCKK_STUB) {
        stubAdded(receiver.getClass(), arguments[0], arguments[1]);
      } else if (made != null && site == Site.MOCK) {
        listener.mockMade(receiver.getClass(), made.getClass());
      } else if (made != null) {
        listener.mockOpened(receiver.getClass(), made, arguments[0]);
      }
      return made;
    };
  }

  private void stubAdded(Class<?> maker, Object mock, Object stub)
      throws ReflectiveOperationException {
    // What a mocked constructor makes leaves its state with the stub of that constructor.
    if (stub.getClass().getSimpleName().equals("ConstructorStub")) {
      return;
    }
    String kind = Getters.get(stub, "getMockType").toString();
    if (FOR_ALL_CODE.contains(kind)) {
      listener.mockOpened(maker, stub, mock);
    } else if (!kind.equals("TEMPORARY")) {
      listener.mockMade(maker, mock.getClass());
    }
  }
}
