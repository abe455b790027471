package dev.tsr.maven;

import dev.tsr.bridge.Goal;
import dev.tsr.bridge.Steps;
import java.util.List;
import javax.inject.Inject;
import javax.inject.Named;
import javax.inject.Singleton;
import org.apache.maven.AbstractMavenLifecycleParticipant;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.PluginManagement;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.PlexusContainer;

/** tsr's part in the start and the end of a whole build. */
@Named("tsr")
@Singleton
public final class SessionListener extends AbstractMavenLifecycleParticipant {
  private final PlexusContainer container;

  @Inject
  SessionListener(PlexusContainer container) {
    this.container = container;
  }

  /** Only a core extension is loaded this early. It serves every module. */
  @Override
  public void afterSessionStart(MavenSession session) {
    session.getSystemProperties().setProperty(MavenModule.CORE_EXTENSION, "true");
  }

  /** Maven finds the plugin of a goal such as {@code tsr:explain} among those of the POM. */
  @Override
  public void afterProjectsRead(MavenSession session) {
    if (!MavenModule.isCoreExtension(session)
        || session.getGoals().stream().noneMatch(goal -> goal.startsWith("tsr:"))) {
      return;
    }
    Plugin tsr = new Plugin();
    tsr.setGroupId("dev.tsr");
    tsr.setArtifactId("tsr-maven-plugin");
    tsr.setVersion(getClass().getPackage().getImplementationVersion());
    for (MavenProject project : session.getProjects()) {
      PluginManagement managed = project.getPluginManagement();
      if (project.getPlugin(MavenModule.PLUGIN) == null && !managed.getPlugins().contains(tsr)) {
        managed.addPlugin(tsr);
        managed.flushPluginMap();
      }
    }
  }

  /** Sums up what tsr did in all the modules of an ordinary build. */
  @Override
  public void afterSessionEnd(MavenSession session) {
    if (session.getProjects() == null) {
      return;
    }
    List<String> outcomes = new Outcomes(session, Goal.TEST).take();
    if (!outcomes.isEmpty()) {
      MavenModule top = new MavenModule(container, session, session.getTopLevelProject(), null);
      new Steps(new MavenLog()).summarize(Goal.TEST, top.describe(), outcomes);
    }
  }
}
