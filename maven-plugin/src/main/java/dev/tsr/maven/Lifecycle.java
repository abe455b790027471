package dev.tsr.maven;

import dev.tsr.bridge.Steps;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.maven.lifecycle.LifecycleExecutionException;
import org.apache.maven.lifecycle.LifecycleExecutor;
import org.apache.maven.lifecycle.internal.MojoExecutor;
import org.apache.maven.lifecycle.internal.ProjectIndex;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.PluginExecution;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;

/**
 * Builds a module as {@code mvn test} would, and hands over at each test execution.
 *
 * <p>A forked lifecycle would not do: a goal repeats a test execution as often as the engine asks,
 * while the servers that earlier phases started are still up.
 */
final class Lifecycle {
  private static final String AFTER_INTEGRATION_TESTS = "post-integration-test";

  private final MavenModule module;

  interface Visitor {
    void visit(SurefireExecution tests) throws MojoExecutionException, MojoFailureException;
  }

  Lifecycle(MavenModule module) {
    this.module = module;
  }

  MavenModule module() {
    return module;
  }

  /**
   * Its test executions up to the test phase, and the later ones that tsr includes. Nothing is
   * built, so the plugins of the phases between need not be at hand.
   */
  List<SurefireExecution> testExecutions(Steps steps) throws MojoExecutionException {
    List<String> tasks = lateTests(steps, module);
    tasks.add(0, "test");
    Map<String, SurefireExecution> executions = new LinkedHashMap<>();
    for (MojoExecution mojo : plan(tasks.toArray(new String[0]))) {
      if (SurefireExecution.runsTests(mojo)) {
        String name = mojo.getGoal() + "@" + mojo.getExecutionId();
        executions.putIfAbsent(name, new SurefireExecution(module, mojo));
      }
    }
    return new ArrayList<>(executions.values());
  }

  /**
   * Builds as far as the executions that tsr includes need, visiting each in place of running it.
   */
  void walk(Steps steps, Visitor visitor) throws MojoExecutionException, MojoFailureException {
    if (steps.switchedOff(module.describe())) {
      return;
    }
    // A module that goes past the test phase needs the modules that it uses packaged too.
    boolean goesPastTest =
        Stream.concat(Stream.of(module), module.downstream().stream())
            .anyMatch(it -> !lateTests(steps, it).isEmpty());
    List<MojoExecution> plan = plan(goesPastTest ? AFTER_INTEGRATION_TESTS : "test");
    try {
      for (MojoExecution mojo : plan) {
        if (SurefireExecution.runsTests(mojo)) {
          resolveDependencies(mojo);
          visitor.visit(new SurefireExecution(module, mojo));
        } else if (!isCleanUp(mojo) && !judgesTests(mojo)) {
          execute(mojo);
        }
      }
    } finally {
      for (MojoExecution mojo : plan) {
        if (isCleanUp(mojo) && !judgesTests(mojo)) {
          execute(mojo);
        }
      }
    }
  }

  /** Runs one mojo on the module itself, as a step of the build's own lifecycle. */
  void execute(MojoExecution mojo) throws MojoExecutionException, MojoFailureException {
    MojoExecutor executor = module.lookup(MojoExecutor.class);
    BuildCache.switchOff(module.project);
    List<MojoExecution> mojos = Collections.singletonList(mojo);
    try {
      for (Method execute : MojoExecutor.class.getMethods()) {
        // Maven 4 has dropped the index, and its class.
        if (execute.getName().equals("execute") && execute.getParameterCount() == 2) {
          execute.invoke(executor, module.session, mojos);
          return;
        }
      }
      executor.execute(module.session, mojos, new ProjectIndex(module.session.getProjects()));
    } catch (InvocationTargetException e) {
      throw new MojoFailureException(e.getCause().getMessage(), e.getCause());
    } catch (LifecycleExecutionException | IllegalAccessException e) {
      throw new MojoFailureException(e.getMessage(), e);
    }
  }

  private void resolveDependencies(MojoExecution mojo)
      throws MojoExecutionException, MojoFailureException {
    MojoExecutor executor = module.lookup(MojoExecutor.class);
    try {
      executor.ensureDependenciesAreResolved(
          mojo.getMojoDescriptor(),
          module.session,
          executor.newDependencyContext(module.session, Collections.singletonList(mojo)));
    } catch (LifecycleExecutionException e) {
      throw new MojoFailureException(e.getMessage(), e);
    }
  }

  private List<MojoExecution> plan(String... tasks) throws MojoExecutionException {
    LifecycleExecutor planner = module.lookup(LifecycleExecutor.class);
    try {
      return planner.calculateExecutionPlan(module.session, tasks).getMojoExecutions();
    } catch (Exception e) {
      throw new MojoExecutionException(e.getMessage(), e);
    }
  }

  /**
   * The included executions of other phases than {@code test}, as a command line names them. It
   * reads the POM alone: planning later phases would fetch plugins that `mvn test` doesn't need.
   */
  private static List<String> lateTests(Steps steps, MavenModule module) {
    List<String> tasks = new ArrayList<>();
    for (Plugin plugin : module.project.getBuildPlugins()) {
      boolean failsafe = plugin.getArtifactId().equals("maven-failsafe-plugin");
      if (!failsafe && !plugin.getArtifactId().equals("maven-surefire-plugin")) {
        continue;
      }
      String goal = failsafe ? "integration-test" : "test";
      for (PluginExecution execution : plugin.getExecutions()) {
        boolean late =
            execution.getPhase() == null ? failsafe : !execution.getPhase().matches("test|none");
        if (late
            && execution.getGoals().contains(goal)
            && steps.includes(module.describe(execution.getId(), failsafe))) {
          String version = plugin.getVersion() == null ? "" : ":" + plugin.getVersion();
          tasks.add(plugin.getKey() + version + ":" + goal + "@" + execution.getId());
        }
      }
    }
    return tasks;
  }

  private static boolean isCleanUp(MojoExecution mojo) {
    return AFTER_INTEGRATION_TESTS.equals(mojo.getLifecyclePhase());
  }

  /** Gates and reports would judge a mix of runs, and tsr's own goals would start over. */
  private static boolean judgesTests(MojoExecution mojo) {
    String goal = mojo.getArtifactId() + ":" + mojo.getGoal();
    return goal.matches(
        "jacoco-maven-plugin:(check|report.*)|maven-failsafe-plugin:verify|tsr-maven-plugin:.*");
  }
}
