package dev.tsr.maven;

import dev.tsr.bridge.Steps;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.maven.lifecycle.LifecycleExecutionException;
import org.apache.maven.lifecycle.LifecycleExecutor;
import org.apache.maven.lifecycle.internal.MojoExecutor;
import org.apache.maven.lifecycle.internal.ProjectIndex;
import org.apache.maven.model.Plugin;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.eclipse.aether.SessionData;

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

  /** All its test executions. Nothing is built. */
  List<SurefireExecution> testExecutions() throws MojoExecutionException {
    boolean hasFailsafe =
        module.project.getPlugin("org.apache.maven.plugins:maven-failsafe-plugin") != null;
    return testExecutions(
        plan(hasFailsafe || hasLateSurefire() ? AFTER_INTEGRATION_TESTS : "test"));
  }

  /**
   * Builds as far as the executions that tsr includes need, visiting each in place of running it.
   */
  void walk(Steps steps, Visitor visitor) throws MojoExecutionException, MojoFailureException {
    if (steps.switchedOff(module.describe())) {
      return;
    }
    List<SurefireExecution> unvisited = testExecutions();
    // A module that goes past the test phase needs the modules that it uses packaged too.
    boolean pastTest = includesLateTests(steps);
    for (MavenModule user : module.downstream()) {
      pastTest = pastTest || new Lifecycle(user).includesLateTests(steps);
    }
    List<MojoExecution> plan = plan(pastTest ? AFTER_INTEGRATION_TESTS : "test");
    try {
      for (MojoExecution mojo : plan) {
        if (SurefireExecution.runsTests(mojo)) {
          unvisited.remove(0);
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
    for (SurefireExecution tests : unvisited) {
      visitor.visit(tests);
    }
  }

  /** Runs one mojo on the module itself, as a step of the build's own lifecycle. */
  void execute(MojoExecution mojo) throws MojoExecutionException, MojoFailureException {
    MojoExecutor executor = module.lookup(MojoExecutor.class);
    try {
      executor.execute(
          module.session,
          Collections.singletonList(mojo),
          new ProjectIndex(module.session.getProjects()));
    } catch (LifecycleExecutionException e) {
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

  private List<MojoExecution> plan(String phase) throws MojoExecutionException {
    LifecycleExecutor planner = module.lookup(LifecycleExecutor.class);
    try {
      return planner.calculateExecutionPlan(module.session, phase).getMojoExecutions();
    } catch (Exception e) {
      throw new MojoExecutionException(e.getMessage(), e);
    }
  }

  private List<SurefireExecution> testExecutions(List<MojoExecution> plan) {
    List<SurefireExecution> executions = new ArrayList<>();
    plan.stream()
        .filter(SurefireExecution::runsTests)
        .forEach(mojo -> executions.add(new SurefireExecution(module, mojo)));
    return executions;
  }

  private boolean includesLateTests(Steps steps) throws MojoExecutionException {
    SessionData answers = module.session.getRepositorySession().getData();
    String question = "dev.tsr.lateTests " + module.project.getId();
    if (answers.get(question) == null) {
      answers.set(
          question,
          testExecutions().stream()
              .filter(tests -> !"test".equals(tests.mojo().getLifecyclePhase()))
              .anyMatch(tests -> steps.includes(tests.identify())));
    }
    return (Boolean) answers.get(question);
  }

  private boolean hasLateSurefire() {
    Plugin surefire = module.project.getPlugin("org.apache.maven.plugins:maven-surefire-plugin");
    return surefire != null
        && surefire.getExecutions().stream()
            .anyMatch(
                execution -> execution.getPhase() != null && !execution.getPhase().equals("test"));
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
