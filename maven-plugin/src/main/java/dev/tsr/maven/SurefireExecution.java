package dev.tsr.maven;

import dev.tsr.bridge.ClassPathEntry;
import dev.tsr.bridge.Run;
import dev.tsr.bridge.TestExecution;
import java.io.File;
import java.util.HashMap;
import java.util.Map;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.codehaus.plexus.util.xml.Xpp3Dom;

/** One execution of Surefire or Failsafe, as the user configured it. */
final class SurefireExecution {
  /** Marks the runs that a goal makes, which must not be trimmed. */
  private static final String OWN_RUN = "dev.tsr.run";

  private static final String[] FILTERS = {
    "groups",
    "excludedGroups",
    "includes",
    "excludes",
    "includeJUnit5Engines",
    "excludeJUnit5Engines",
    "dependenciesToScan",
  };

  private final MavenModule module;
  private final MojoExecution mojo;
  private final Parameters parameters;

  SurefireExecution(MavenModule module, MojoExecution mojo) {
    this.module = module;
    this.mojo = mojo;
    this.parameters = new Parameters(module.session, mojo);
  }

  static boolean runsTests(MojoExecution mojo) {
    String goal = mojo.getArtifactId() + ":" + mojo.getGoal();
    return goal.equals("maven-surefire-plugin:test")
        || goal.equals("maven-failsafe-plugin:integration-test");
  }

  static boolean isOwnRun(MojoExecution mojo) {
    return mojo.getConfiguration().getAttribute(OWN_RUN) != null;
  }

  /** What is known before anything is built. */
  TestExecution identify() {
    TestExecution execution =
        module.describe(mojo.getExecutionId(), mojo.getGoal().equals("integration-test"));
    execution.surefireVersion = mojo.getVersion();
    return execution;
  }

  TestExecution describe() throws MojoExecutionException {
    TestExecution execution = identify();
    execution.namesTests = !parameters.text("test").isEmpty() || parameters.isOn("runLastFailed");
    execution.skipped =
        parameters.isOn("skip")
            || parameters.isOn("skipTests")
            || parameters.isOn("skipExec")
            || parameters.isOn("skipITs");
    execution.inProcess =
        parameters.text("forkCount").matches("0(\\.0*)?C?")
            || parameters.text("forkMode").matches("never|none");
    execution.failsFast = parameters.text("skipAfterFailureCount").matches("0*[1-9]\\d*");
    execution.runnerSettings.putAll(
        RunnerSettings.of(module.project, mojo.getPlugin(), parameters));
    execution.reportsDir = parameters.file("reportsDirectory").getPath();
    TestJvm.describe(module, parameters, execution);

    execution.classPath.add(ClassPathEntry.test(parameters.file("testClassesDirectory")));
    execution.classPath.add(ClassPathEntry.main(mainClasses(execution.failsafe)));
    execution.classPath.addAll(module.dependencies());
    for (String element : parameters.list("additionalClasspathElements")) {
      execution.classPath.add(ClassPathEntry.dependency(parameters.resolve(element), null, null));
    }

    for (String filter : FILTERS) {
      if (!parameters.text(filter).isEmpty()) {
        execution.filters.put(filter, parameters.text(filter));
      }
    }
    for (String filter : new String[] {"includesFile", "excludesFile"}) {
      if (parameters.file(filter) != null) {
        execution.filterFiles.put(parameters.file(filter).getPath(), filter);
      }
    }
    for (String path : parameters.list("suiteXmlFiles")) {
      execution.filterFiles.put(parameters.resolve(path).getPath(), "suiteXmlFiles");
    }
    return execution;
  }

  /** Unless it is told otherwise, Failsafe tests the module's jar once there is one. */
  private File mainClasses(boolean failsafe) throws MojoExecutionException {
    File configured = parameters.file("classesDirectory");
    if (configured != null) {
      return configured;
    }
    File jar = failsafe ? module.project.getArtifact().getFile() : null;
    return jar != null && jar.isFile() && jar.getName().endsWith(".jar")
        ? jar
        : new File(module.project.getBuild().getOutputDirectory());
  }

  /** As {@link dev.tsr.bridge.TestRuns#run}, leaving Surefire's usual reports alone. */
  long run(Run run, File testClasses) throws MojoExecutionException {
    long start = System.nanoTime();
    File reports =
        new File(module.project.getBuild().getDirectory(), "tsr/reports/" + mojo.getExecutionId());
    Map<String, String> changed = new HashMap<>();
    if (testClasses != null) {
      changed.put("testClassesDirectory", testClasses.getPath());
    }
    changed.put("argLine", TestJvm.appended(parameters.text("argLine"), run.jvmArgument()));
    changed.put("reportsDirectory", reports.getPath());
    changed.put("summaryFile", new File(reports, "failsafe-summary.xml").getPath());
    changed.put("disableXmlReport", "true");
    changed.put("testFailureIgnore", "true");
    changed.put("failIfNoTests", "false");
    changed.put("skipAfterFailureCount", "0");
    run.excludesFile().ifPresent(file -> changed.put("excludesFile", file));

    Xpp3Dom configuration = new Xpp3Dom(mojo.getConfiguration());
    configuration.setAttribute(OWN_RUN, "true");
    changed.forEach(
        (name, value) -> {
          // Not every version has every parameter.
          if (configuration.getChild(name) != null) {
            configuration.getChild(name).setValue(value);
          } else if (mojo.getMojoDescriptor().getParameterMap().containsKey(name)) {
            configuration.addChild(new Xpp3Dom(name));
            configuration.getChild(name).setValue(value);
          }
        });
    MojoExecution copy = new MojoExecution(mojo.getMojoDescriptor(), mojo.getExecutionId());
    copy.setConfiguration(configuration);
    copy.setLifecyclePhase(mojo.getLifecyclePhase());
    // Surefire skips a configuration that it remembers having run.
    module
        .session
        .getPluginContext(mojo.getMojoDescriptor().getPluginDescriptor(), module.project)
        .clear();
    try {
      new Lifecycle(module).execute(copy);
      return (System.nanoTime() - start) / 1_000_000;
    } catch (MojoFailureException e) {
      new MavenLog().warn(e.getMessage());
      return -1;
    } finally {
      removeXml(reports);
    }
  }

  /**
   * Surefire's XML lists the JVM's properties, secrets among them, and people upload tsr's folder.
   * A reporter that the POM configures writes it even when it is switched off.
   */
  private static void removeXml(File reports) {
    File[] files = reports.listFiles((folder, name) -> name.matches("TEST-.*\\.xml"));
    for (File file : files == null ? new File[0] : files) {
      if (!file.delete()) {
        new MavenLog().warn("tsr: delete " + file + ", which lists the test JVM's properties");
      }
    }
  }
}
