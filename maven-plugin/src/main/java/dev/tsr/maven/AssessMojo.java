package dev.tsr.maven;

import dev.tsr.bridge.Steps;
import dev.tsr.bridge.TestExecution;
import dev.tsr.bridge.assess.Artifacts;
import dev.tsr.bridge.assess.Assessor;
import java.io.File;
import java.util.List;
import java.util.stream.Collectors;
import javax.inject.Inject;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.collection.CollectRequest;
import org.eclipse.aether.graph.Dependency;
import org.eclipse.aether.resolution.DependencyRequest;
import org.eclipse.aether.resolution.DependencyResolutionException;

/**
 * Mutation-tests the project once with PIT, compares and scores the strategies, and fails if the
 * selection in use loses more than the floors allow.
 */
@Mojo(name = "assess", threadSafe = true)
public final class AssessMojo extends ScoringMojo {
  /** The strategies to compare, in place of the default set. */
  @Parameter(property = "tsr.strategies")
  private String[] strategies;

  /** Outside reducers to compare: evosuite, kanonizo, randoop, testler, or .toml files. */
  @Parameter(property = "tsr.adapters")
  private String[] adapters;

  /** The classes to mutate, with * wildcards. The default is all of the module's. */
  @Parameter(property = "tsr.mutate")
  private String[] mutate;

  /** How many mutants to draw. The default is all. */
  @Parameter(property = "tsr.sample")
  private String sample;

  /** The seed of the sample and of outside reducers. The default is 0. */
  @Parameter(property = "tsr.seed")
  private String seed;

  /** How many mutants run at once. The default is 1. */
  @Parameter(property = "tsr.threads")
  private String threads;

  @Inject private RepositorySystem repositories;

  @Override
  void run(Steps steps) throws MojoExecutionException, MojoFailureException {
    lifecycle(project)
        .walk(
            steps,
            tests -> {
              if (steps.includes(tests.identify())) {
                assess(tests);
              }
            });
  }

  private void assess(SurefireExecution tests) throws MojoExecutionException {
    TestExecution execution = tests.describe();
    Artifacts artifacts = Assessor.artifacts(execution);
    Assessor.begin(
            execution, resolve(artifacts.pit()), resolve(artifacts.engines()), new MavenLog())
        .finish(tests::run);
  }

  private List<File> resolve(List<String> coordinates) throws MojoExecutionException {
    CollectRequest request = new CollectRequest();
    request.setRepositories(project.getRemotePluginRepositories());
    coordinates.forEach(
        each -> request.addDependency(new Dependency(new DefaultArtifact(each), "runtime")));
    try {
      return repositories
          .resolveDependencies(session.getRepositorySession(), new DependencyRequest(request, null))
          .getArtifactResults()
          .stream()
          .map(result -> result.getArtifact().getFile())
          .collect(Collectors.toList());
    } catch (DependencyResolutionException e) {
      throw new MojoExecutionException(
          "tsr needs " + coordinates + " from a plugin repository: " + e.getMessage(), e);
    }
  }
}
