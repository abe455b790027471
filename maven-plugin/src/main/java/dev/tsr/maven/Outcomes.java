package dev.tsr.maven;

import dev.tsr.bridge.Goal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.project.MavenProject;

/**
 * Gathers the modules' outcomes for one summary. They are kept on the projects, as JDK types, since
 * each module may load this plugin in a class loader of its own.
 */
final class Outcomes {
  private final MavenSession session;
  private final String key;
  private final List<String> own = new ArrayList<>();

  Outcomes(MavenSession session, Goal goal) {
    this.session = session;
    this.key = "dev.tsr.outcomes." + goal;
  }

  void add(String outcome) {
    own.add(outcome);
  }

  /** Stores what was added, and says whether every module of the build has now done so. */
  boolean finishModule(MavenProject project) {
    synchronized (session.getRequest()) {
      own.addAll(of(project));
      project.setContextValue(key, own.toArray(new String[0]));
      return session.getProjects().stream().allMatch(module -> module.getContextValue(key) != null);
    }
  }

  List<String> take() {
    List<String> all = new ArrayList<>();
    for (MavenProject project : session.getProjects()) {
      all.addAll(of(project));
      project.setContextValue(key, null);
    }
    return all;
  }

  private List<String> of(MavenProject project) {
    String[] stored = (String[]) project.getContextValue(key);
    return stored == null ? new ArrayList<>() : Arrays.asList(stored);
  }
}
