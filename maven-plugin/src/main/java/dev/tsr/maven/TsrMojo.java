package dev.tsr.maven;

import dev.tsr.bridge.Steps;
import dev.tsr.bridge.jni.EngineException;
import dev.tsr.bridge.jni.EngineUnavailableException;
import java.io.UncheckedIOException;
import javax.inject.Inject;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.PlexusContainer;

/**
 * What all goals share. {@code cargo xtask settings} writes the settings, for Maven's help and for
 * editors. {@link MavenModule} passes them to the engine as text.
 */
abstract class TsrMojo extends AbstractMojo {
  /**
   * How tests are chosen: balanced (the default), budget, cluster, greedy, hgs, delayed-greedy,
   * two-optimal, optimal or prioritize, with keys as in budget:time=25%.
   */
  @Parameter(property = "tsr.strategy")
  private String strategy;

  /**
   * With the default strategy, the time spent on keeping the quickest dropped tests, and the least
   * saving for which a module is trimmed. The default is 1s, and 0 drops all that it can.
   */
  @Parameter(property = "tsr.minSaving")
  private String minSaving;

  /** What a requirement is: probe (the default; line for cluster), line or method. */
  @Parameter(property = "tsr.granularity")
  private String granularity;

  /**
   * Test executions or tasks that tsr handles besides the default one. The word failsafe stands for
   * all of Failsafe's. If none is named, affected and quick handle all.
   */
  @Parameter(property = "tsr.executions")
  private String[] executions;

  /**
   * What an ordinary build does: trim (the default), affected, quick, full, record, shadow or rest.
   */
  @Parameter(property = "tsr.mode")
  private String mode;

  /**
   * Whether all tests run, and tsr reports what the mode would have saved and missed. The default
   * is false.
   */
  @Parameter(property = "tsr.shadow")
  private String shadow;

  /** Whether skipped tests appear in a JUnit XML report, with the reason. The default is false. */
  @Parameter(property = "tsr.reportSkipped")
  private String reportSkipped;

  /** Tests that always run: ids with * wildcards, class names, or tag:NAME. */
  @Parameter(property = "tsr.keep")
  private String[] keep;

  /** Whether changed code gets its tests back. The default is true. */
  @Parameter(property = "tsr.guard")
  private String guard;

  /**
   * Globs of resources, and group:artifact patterns, whose changes bring no test back, besides
   * build-info.properties and git.properties in any folder.
   */
  @Parameter(property = "tsr.ignore")
  private String[] ignore;

  /** What tsr cannot see: globs of files, and env:NAME. A change to one runs all tests. */
  @Parameter(property = "tsr.inputs")
  private String[] inputs;

  /** Tests, as in keep, that may be skipped although they reach outside the JVM. */
  @Parameter(property = "tsr.hermetic")
  private String[] hermetic;

  /**
   * The longest that a test is skipped for after it has passed, such as 12h, or never. The default
   * is 7d.
   */
  @Parameter(property = "tsr.maxAge")
  private String maxAge;

  /** Whether the ledger is used without being written. The default is false. */
  @Parameter(property = "tsr.readOnly")
  private String readOnly;

  /** Whether a selection trims without having been verified. The default is false. */
  @Parameter(property = "tsr.skipVerify")
  private String skipVerify;

  /** One folder for the files of all modules, instead of .tsr in each. */
  @Parameter(property = "tsr.dir")
  private String dir;

  /** This node's share of the test classes, such as 2/4. */
  @Parameter(property = "tsr.shard")
  private String shard;

  /** The file that the plan goal writes, by which shards take their test classes. */
  @Parameter(property = "tsr.plan")
  private String plan;

  /** Whether tsr does nothing at all. The default is false. */
  @Parameter(property = "tsr.skip")
  private String skip;

  @Parameter(defaultValue = "${session}", readonly = true, required = true)
  MavenSession session;

  @Parameter(defaultValue = "${project}", readonly = true, required = true)
  MavenProject project;

  @Parameter(defaultValue = "${mojoExecution}", readonly = true, required = true)
  MojoExecution goal;

  @Inject private PlexusContainer container;

  abstract void run(Steps steps) throws MojoExecutionException, MojoFailureException;

  @Override
  public final void execute() throws MojoExecutionException, MojoFailureException {
    try {
      run(new Steps(new MavenLog()));
    } catch (EngineException | EngineUnavailableException | UncheckedIOException e) {
      throw new MojoFailureException(e.getMessage(), e);
    }
  }

  Lifecycle lifecycle(MavenProject of) {
    return new Lifecycle(new MavenModule(container, session, of, goal.getExecutionId()));
  }
}
