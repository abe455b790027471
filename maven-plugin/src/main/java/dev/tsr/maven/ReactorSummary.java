package dev.tsr.maven;

import dev.tsr.bridge.Goal;
import dev.tsr.bridge.Steps;
import java.util.List;
import javax.inject.Inject;
import javax.inject.Named;
import javax.inject.Singleton;
import org.apache.maven.AbstractMavenLifecycleParticipant;
import org.apache.maven.execution.MavenSession;
import org.codehaus.plexus.PlexusContainer;

/** Sums up what trimming did in all the modules of an ordinary build. */
@Named("tsr")
@Singleton
public final class ReactorSummary extends AbstractMavenLifecycleParticipant {
  private final PlexusContainer container;

  @Inject
  ReactorSummary(PlexusContainer container) {
    this.container = container;
  }

  @Override
  public void afterSessionEnd(MavenSession session) {
    List<String> outcomes = new Outcomes(session, Goal.TEST).take();
    if (outcomes.size() > 1 && !session.getResult().hasExceptions()) {
      MavenModule top = new MavenModule(container, session, session.getTopLevelProject(), null);
      new Steps(new MavenLog()).summarize(Goal.TEST, top.describe(), outcomes);
    }
  }
}
