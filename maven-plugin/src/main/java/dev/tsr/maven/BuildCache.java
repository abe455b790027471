package dev.tsr.maven;

import java.util.HashSet;
import java.util.Properties;
import java.util.Set;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.classworlds.realm.ClassRealm;

/**
 * Keeps Maven's build cache extension from storing a partial run. All that it restores is then the
 * result of a full one.
 */
final class BuildCache {
  private static final String ARTIFACT = "org.apache.maven.extensions:maven-build-cache-extension:";
  private static final String PREFIX = "maven.build.cache.";

  private final Set<MavenProject> partial = new HashSet<>();
  private Runnable undo;

  /** Null if the build has no such extension. */
  static String version() {
    ClassLoader maven = MavenSession.class.getClassLoader();
    if (maven instanceof ClassRealm) {
      for (ClassRealm realm : ((ClassRealm) maven).getWorld().getRealms()) {
        int start = realm.getId().indexOf(ARTIFACT);
        if (start >= 0) {
          return realm.getId().substring(start + ARTIFACT.length());
        }
      }
    }
    return null;
  }

  /** The extension would take each mojo that a goal runs for a whole build. */
  static void switchOff(MavenProject project) {
    project.getProperties().setProperty(PREFIX + "enabled", "false");
  }

  static void dontRestore(MavenProject project) {
    project.getProperties().setProperty(PREFIX + "skipCache", "true");
  }

  /** The extension has this switch only for the whole build, so it is on until the module ends. */
  synchronized void dontStore(MavenSession session, MavenProject project) {
    if (version() == null || !partial.add(project) || partial.size() > 1) {
      return;
    }
    // The command line's properties win, but also reach the tests, so none is added to them.
    String name = PREFIX + "skipSave";
    Properties typed = session.getUserProperties();
    Properties table = typed.containsKey(name) ? typed : session.getSystemProperties();
    Object before = table.put(name, "true");
    undo = () -> table.compute(name, (key, value) -> before);
  }

  synchronized void moduleEnded(MavenProject project) {
    if (partial.remove(project) && partial.isEmpty()) {
      undo.run();
    }
  }
}
