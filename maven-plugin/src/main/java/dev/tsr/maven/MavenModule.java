package dev.tsr.maven;

import dev.tsr.bridge.ClassPathEntry;
import dev.tsr.bridge.TestExecution;
import java.io.File;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.PluginExecution;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.PlexusContainer;
import org.codehaus.plexus.component.repository.exception.ComponentLookupException;
import org.codehaus.plexus.util.xml.Xpp3Dom;

/** One module of a Maven build: its folders, its settings and its dependencies. */
final class MavenModule {
  static final String PLUGIN = "dev.tsr:tsr-maven-plugin";
  static final String CORE_EXTENSION = "dev.tsr.coreExtension";

  final MavenSession session;
  final MavenProject project;
  private final PlexusContainer container;
  private final String goalExecution;

  /** {@code goalExecution} is the id of the plugin's execution that is running, or null. */
  MavenModule(
      PlexusContainer container, MavenSession session, MavenProject project, String goalExecution) {
    this.container = container;
    this.project = project;
    this.goalExecution = goalExecution;
    this.session = session.clone();
    this.session.setCurrentProject(project);
  }

  static boolean isCoreExtension(MavenSession session) {
    return session.getSystemProperties().containsKey(CORE_EXTENSION);
  }

  <T> T lookup(Class<T> component) throws MojoExecutionException {
    try {
      return container.lookup(component);
    } catch (ComponentLookupException e) {
      throw new MojoExecutionException("tsr needs Maven 3.6.3 or later", e);
    }
  }

  /** The modules of this build that depend on it. */
  List<MavenModule> downstream() {
    return session.getProjectDependencyGraph().getDownstreamProjects(project, true).stream()
        .map(user -> new MavenModule(container, session, user, goalExecution))
        .collect(Collectors.toList());
  }

  /** The facts that all its test executions share. */
  TestExecution describe() {
    TestExecution execution = new TestExecution();
    execution.tool = "maven";
    execution.module = project.getArtifactId();
    execution.rootDir = root().getAbsolutePath();
    execution.moduleDir = project.getBasedir().getAbsolutePath();
    execution.buildDir = project.getBuild().getDirectory();
    execution.requested.addAll(goals());
    execution.sourceDirs.addAll(project.getCompileSourceRoots());
    execution.testSourceDirs.addAll(project.getTestCompileSourceRoots());
    execution.addCommandLine(session.getUserProperties());
    execution.addJvmProperties(session.getSystemProperties());
    execution.addEnvironment(System.getenv());
    execution.launcherArguments = System.getProperty("sun.java.command", "");
    File base = session.getRequest().getMultiModuleProjectDirectory();
    execution.configDir = base == null ? null : new File(base, ".mvn").getAbsolutePath();
    execution.buildCache = BuildCache.version();
    execution.notInstalled =
        !isCoreExtension(session)
            && (project.getPlugin(PLUGIN) == null || !project.getPlugin(PLUGIN).isExtensions());
    readBlock(execution.block);
    return execution;
  }

  /** The same, for the test execution with this id. */
  TestExecution describe(String id, boolean failsafe) {
    TestExecution execution = describe();
    execution.name = id;
    execution.failsafe = failsafe;
    // `mvn surefire:test` runs the same tests under the id of the command line.
    execution.isDefault = !failsafe && id.matches("default-(test|cli)");
    return execution;
  }

  List<ClassPathEntry> dependencies() {
    List<ClassPathEntry> entries = new ArrayList<>();
    for (Artifact artifact : project.getArtifacts()) {
      if (artifact.getFile() != null && artifact.getArtifactHandler().isAddedToClasspath()) {
        String classifier = artifact.hasClassifier() ? ":" + artifact.getClassifier() : "";
        String id = artifact.getGroupId() + ":" + artifact.getArtifactId() + classifier;
        entries.add(
            isSibling(artifact)
                ? ClassPathEntry.sibling(artifact.getFile())
                : ClassPathEntry.dependency(artifact.getFile(), id, artifact.getBaseVersion()));
      }
    }
    return entries;
  }

  private List<String> goals() {
    String defaultGoal = session.getTopLevelProject().getDefaultGoal();
    return session.getGoals().isEmpty() && defaultGoal != null
        ? Arrays.asList(defaultGoal.trim().split("\\s+"))
        : session.getGoals();
  }

  /** A build started in a module's own folder lists no other module, hence the first test. */
  private boolean isSibling(Artifact artifact) {
    return sharesGroupAndVersion(artifact, project)
        || session.getAllProjects().stream()
            .filter(module -> module.getArtifactId().equals(artifact.getArtifactId()))
            .anyMatch(module -> sharesGroupAndVersion(artifact, module));
  }

  private static boolean sharesGroupAndVersion(Artifact artifact, MavenProject module) {
    return artifact.getGroupId().equals(module.getGroupId())
        && artifact.getBaseVersion().equals(module.getVersion());
  }

  /** The outermost folder of the build, wherever in it Maven was started. */
  private File root() {
    File root = project.getBasedir();
    List<MavenProject> candidates = new ArrayList<>(session.getAllProjects());
    for (MavenProject parent = project.getParent(); parent != null; parent = parent.getParent()) {
      candidates.add(parent);
    }
    for (MavenProject candidate : candidates) {
      File folder = candidate.getBasedir();
      if (folder != null
          && !candidate.getModules().isEmpty()
          && root.toPath().startsWith(folder.toPath())) {
        root = folder;
      }
    }
    return root;
  }

  /** The POM's properties, then the plugin's block, then that of the running execution. */
  private void readBlock(Map<String, String> block) {
    for (String name : project.getProperties().stringPropertyNames()) {
      if (name.startsWith("tsr.")) {
        block.put(name.substring("tsr.".length()), project.getProperties().getProperty(name));
      }
    }
    Plugin plugin = project.getPlugin(PLUGIN);
    if (plugin == null && project.getPluginManagement() != null) {
      plugin = project.getPluginManagement().getPluginsAsMap().get(PLUGIN);
    }
    if (plugin != null) {
      read((Xpp3Dom) plugin.getConfiguration(), block);
      for (PluginExecution execution : plugin.getExecutions()) {
        if (execution.getId().equals(goalExecution)) {
          read((Xpp3Dom) execution.getConfiguration(), block);
        }
      }
    }
  }

  private static void read(Xpp3Dom configuration, Map<String, String> block) {
    for (Xpp3Dom setting : configuration == null ? new Xpp3Dom[0] : configuration.getChildren()) {
      String listed =
          Arrays.stream(setting.getChildren())
              .filter(item -> item.getValue() != null)
              .map(Xpp3Dom::getValue)
              .collect(Collectors.joining(","));
      block.put(setting.getName(), setting.getValue() == null ? listed : setting.getValue());
    }
  }
}
