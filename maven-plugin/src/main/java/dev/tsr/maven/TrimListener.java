package dev.tsr.maven;

import dev.tsr.bridge.Goal;
import dev.tsr.bridge.Run;
import dev.tsr.bridge.Step;
import dev.tsr.bridge.Steps;
import dev.tsr.bridge.TestExecution;
import dev.tsr.bridge.jni.EngineException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.inject.Inject;
import javax.inject.Named;
import javax.inject.Singleton;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.execution.MojoExecutionEvent;
import org.apache.maven.execution.MojoExecutionListener;
import org.apache.maven.execution.ProjectExecutionEvent;
import org.apache.maven.execution.ProjectExecutionListener;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.PlexusContainer;

/** Adds the agent to the test executions of an ordinary build. It must be an extension. */
@Named("tsr")
@Singleton
public final class TrimListener implements MojoExecutionListener, ProjectExecutionListener {
  private static final String GATE_ADVICE = "dev.tsr.gateAdvice";
  private static final String PARTIAL_FAILSAFE = "dev.tsr.partialFailsafe";
  private static final String BEGUN = "dev.tsr.begun";

  private final PlexusContainer container;
  private final MavenLog log = new MavenLog();
  private final Steps steps = new Steps(log);
  private final BuildCache buildCache = new BuildCache();
  private final Map<MavenProject, ObservedRun> observed = new ConcurrentHashMap<>();
  private final Set<MavenProject> inGate = ConcurrentHashMap.newKeySet();
  private final AtomicBoolean warm = new AtomicBoolean();

  @Inject
  TrimListener(PlexusContainer container) {
    this.container = container;
  }

  @Override
  public void beforeMojoExecution(MojoExecutionEvent event) throws MojoExecutionException {
    MojoExecution mojo = event.getExecution();
    if (mojo.getArtifactId().equals("jacoco-maven-plugin")) {
      inGate.add(event.getProject());
    }
    if (mojo.getArtifactId().equals("maven-failsafe-plugin")
        && mojo.getGoal().equals("verify")
        && event.getProject().getContextValue(PARTIAL_FAILSAFE) != null) {
      new ConfiguredMojo(event.getMojo()).allowNoTests();
    }
    if (SurefireExecution.runsTests(mojo) && !SurefireExecution.isOwnRun(mojo) && isWanted(event)) {
      event.getProject().setContextValue(BEGUN, event.getMojo());
      try {
        begin(event);
      } catch (EngineException | UncheckedIOException e) {
        throw new MojoExecutionException(e.getMessage(), e);
      }
    }
  }

  /** A build that has tsr both as a core extension and in its POM has two of these listeners. */
  private static boolean isWanted(MojoExecutionEvent event) {
    MavenProject project = event.getProject();
    return project.getContextValue(BEGUN) != event.getMojo()
        && (project.getPlugin(MavenModule.PLUGIN) != null
            || MavenModule.isCoreExtension(event.getSession()));
  }

  private void begin(MojoExecutionEvent event) throws MojoExecutionException {
    MavenProject project = event.getProject();
    MavenModule module = new MavenModule(container, event.getSession(), project, null);
    SurefireExecution tests = new SurefireExecution(module, event.getExecution());
    TestExecution execution = tests.identify();
    ConfiguredMojo mojo = new ConfiguredMojo(event.getMojo());
    Step step =
        steps.beginOrdinary(
            execution,
            () -> {
              mojo.requireSupported(event.getExecution().getMojoDescriptor());
              return tests.describe();
            });
    addOutcome(event.getSession(), project, step);

    Run run = step.run().orElse(null);
    if (step.partial()) {
      buildCache.dontStore(event.getSession(), project);
      if (execution.failsafe) {
        project.setContextValue(PARTIAL_FAILSAFE, true);
      }
    }
    step.gateAdvice().ifPresent(advice -> project.setContextValue(GATE_ADVICE, advice));
    if (run != null && run.mayRepeat()) {
      runUntilSettled(event, step, mojo);
      return;
    }
    if (step.skipsTests()) {
      mojo.skipTests();
    } else if (run != null) {
      mojo.prepare(run);
    } else if (step.liftsSelector()) {
      mojo.liftSelector();
    }
    if (step.awaitsEnd()) {
      observed.put(project, new ObservedRun(event.getSession(), step, mojo));
    }
  }

  /**
   * Maven lets no listener take a mojo's failure back. So a run that the engine may want to widen
   * is made here, and the last one's verdict is passed on as the mojo's own.
   */
  private static void runUntilSettled(MojoExecutionEvent event, Step first, ConfiguredMojo mojo)
      throws MojoExecutionException {
    ConfiguredMojo.Rewind rewind = mojo.checkpoint();
    Step step = first;
    Exception failure = null;
    while (step.run().isPresent()) {
      rewind.run();
      mojo.prepare(step.run().get());
      ObservedRun run = new ObservedRun(event.getSession(), step, mojo);
      failure = mojo.execute();
      step = run.conclude(event.getProject(), failure);
    }
    mojo.retire();
    if (failure != null) {
      TrimListener.<MojoExecutionException>rethrow(failure);
    }
  }

  /**
   * Maven expects a {@code MojoFailureException} from this call, though no listener declares it.
   */
  @SuppressWarnings("unchecked")
  private static <E extends Exception> void rethrow(Exception failure) throws E {
    throw (E) failure;
  }

  private static void addOutcome(MavenSession session, MavenProject project, Step step) {
    Outcomes outcomes = new Outcomes(session, Goal.TEST);
    step.outcome().ifPresent(outcomes::add);
    outcomes.finishModule(project);
  }

  @Override
  public void afterMojoExecutionSuccess(MojoExecutionEvent event) throws MojoExecutionException {
    inGate.remove(event.getProject());
    conclude(event.getProject(), null);
  }

  /** Maven tells a mojo's listeners only of crashes, so ordinary failures are taken here. */
  @Override
  public void afterProjectExecutionFailure(ProjectExecutionEvent event) {
    buildCache.moduleEnded(event.getProject());
    Object advice = event.getProject().getContextValue(GATE_ADVICE);
    if (inGate.remove(event.getProject()) && advice != null) {
      log.warn(advice.toString());
    }
    try {
      conclude(event.getProject(), event.getCause());
    } catch (MojoExecutionException e) {
      log.warn(e.getMessage());
    }
  }

  @Override
  public void afterExecutionFailure(MojoExecutionEvent event) {}

  @Override
  public void beforeProjectExecution(ProjectExecutionEvent event) {}

  @Override
  public void beforeProjectLifecycleExecution(ProjectExecutionEvent event) {
    for (MojoExecution mojo : event.getExecutionPlan()) {
      if (!SurefireExecution.runsTests(mojo)) {
        continue;
      }
      // Maven compiles on one core, so another can load the engine meanwhile.
      if (!warm.getAndSet(true)) {
        Steps.warmUp();
      }
      MavenModule module = new MavenModule(container, event.getSession(), event.getProject(), null);
      if (BuildCache.version() != null
          && steps.watches(new SurefireExecution(module, mojo).identify())) {
        BuildCache.dontRestore(event.getProject());
      }
    }
  }

  @Override
  public void afterProjectExecutionSuccess(ProjectExecutionEvent event) {
    buildCache.moduleEnded(event.getProject());
  }

  private void conclude(MavenProject project, Throwable failure) throws MojoExecutionException {
    ObservedRun run = observed.remove(project);
    try {
      if (run != null) {
        run.conclude(project, failure);
      }
    } catch (EngineException | UncheckedIOException e) {
      throw new MojoExecutionException(e.getMessage(), e);
    }
  }

  private static final class ObservedRun {
    final long start = System.nanoTime();
    final MavenSession session;
    final Step step;
    final ConfiguredMojo mojo;

    ObservedRun(MavenSession session, Step step, ConfiguredMojo mojo) {
      this.session = session;
      this.step = step;
      this.mojo = mojo;
    }

    Step conclude(MavenProject project, Throwable failure) throws MojoExecutionException {
      Step next = step.conclude((System.nanoTime() - start) / 1_000_000, mojo.ending(failure));
      addOutcome(session, project, next);
      return next;
    }
  }
}
