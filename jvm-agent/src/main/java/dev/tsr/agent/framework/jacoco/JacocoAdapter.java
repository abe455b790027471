package dev.tsr.agent.framework.jacoco;

import dev.tsr.agent.coverage.Probes;
import dev.tsr.agent.framework.Session;
import dev.tsr.agent.hook.Adapter;
import dev.tsr.agent.hook.Exit;
import dev.tsr.agent.hook.Site;

/** Hears of JaCoCo's own dumps and resets, whether at exit, over JMX or through its API. */
public final class JacocoAdapter implements Adapter {
  private final Probes probes;

  public JacocoAdapter(Session session) {
    probes = session.probes();
  }

  @Override
  public Exit enter(Site site, Object receiver, Object[] arguments) {
    if (site == Site.DUMP) {
      return Exit.then(probes.beforeDump());
    }
    probes.beforeReset();
    return Exit.NONE;
  }
}
