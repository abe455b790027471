package dev.tsr.maven;

import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.model.Dependency;
import org.apache.maven.model.Plugin;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.project.MavenProject;

/** The settings of Surefire that can change an outcome, besides its JVM and its filters. */
final class RunnerSettings {
  private static final String SCOPE_EXCLUDE = "classpathDependencyScopeExclude";

  private static final String[] PARAMETERS = {
    "additionalClasspathDependencies",
    "childDelegation",
    "classpathDependencyExcludes",
    SCOPE_EXCLUDE,
    "enableAssertions",
    "failOnFlakeCount",
    "forkMode",
    "forkedProcessTimeoutInSeconds",
    "junitArtifactName",
    "junitPlatformArtifactName",
    "objectFactory",
    "parallel",
    "parallelOptimized",
    "parallelTestsTimeoutForcedInSeconds",
    "parallelTestsTimeoutInSeconds",
    "perCoreThreadCount",
    "properties",
    "reuseForks",
    "runOrder",
    "runOrderRandomSeed",
    "testNGArtifactName",
    "threadCount",
    "threadCountClasses",
    "threadCountMethods",
    "threadCountSuites",
    "useManifestOnlyJar",
    "useModulePath",
    "useSystemClassLoader",
    "useUnlimitedThreads",
  };

  private RunnerSettings() {}

  static Map<String, String> of(MavenProject project, Plugin surefire, Parameters parameters)
      throws MojoExecutionException {
    Map<String, String> settings = new TreeMap<>();
    for (String name : PARAMETERS) {
      String value = parameters.configured(name);
      if (!value.isEmpty()) {
        settings.put(name, value);
      }
    }
    if (settings.containsKey(SCOPE_EXCLUDE)) {
      StringJoiner scopes = new StringJoiner(",");
      for (Artifact artifact : project.getArtifacts()) {
        scopes.add(artifact.getDependencyConflictId() + ":" + artifact.getScope());
      }
      settings.put("dependencyScopes", scopes.toString());
    }
    if (!surefire.getDependencies().isEmpty()) {
      StringJoiner dependencies = new StringJoiner(",");
      for (Dependency dependency : surefire.getDependencies()) {
        // A provider's version moves with Surefire's own, which is no input.
        boolean provider = dependency.getGroupId().equals("org.apache.maven.surefire");
        dependencies.add(
            dependency.getManagementKey() + (provider ? "" : ":" + dependency.getVersion()));
      }
      settings.put("pluginDependencies", dependencies.toString());
    }
    return settings;
  }
}
