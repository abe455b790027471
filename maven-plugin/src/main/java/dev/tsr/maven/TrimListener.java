package dev.tsr.maven;

import dev.tsr.bridge.Goal;
import dev.tsr.bridge.Run;
import dev.tsr.bridge.Step;
import dev.tsr.bridge.Steps;
import dev.tsr.bridge.TestExecution;
import dev.tsr.bridge.jni.EngineException;
import java.io.File;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import javax.inject.Inject;
import javax.inject.Named;
import javax.inject.Singleton;
import org.apache.maven.execution.MojoExecutionEvent;
import org.apache.maven.execution.MojoExecutionListener;
import org.apache.maven.execution.ProjectExecutionEvent;
import org.apache.maven.execution.ProjectExecutionListener;
import org.apache.maven.plugin.Mojo;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.PlexusContainer;
import org.codehaus.plexus.util.ReflectionUtils;

/** Adds the agent to the test executions of an ordinary build. It needs {@code <extensions>}. */
@Named("tsr")
@Singleton
public final class TrimListener implements MojoExecutionListener, ProjectExecutionListener {
  private static final String GATE_ADVICE = "dev.tsr.gateAdvice";

  private final PlexusContainer container;
  private final MavenLog log = new MavenLog();
  private final Steps steps = new Steps(log);
  private final Map<MavenProject, Runnable> observed = new ConcurrentHashMap<>();
  private final Set<MavenProject> inGate = ConcurrentHashMap.newKeySet();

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
    if (!SurefireExecution.runsTests(mojo)
        || SurefireExecution.isOwnRun(mojo)
        || event.getProject().getPlugin(MavenModule.PLUGIN) == null) {
      return;
    }
    MavenModule module = new MavenModule(container, event.getSession(), event.getProject(), null);
    TestExecution execution = new SurefireExecution(module, mojo).describe();
    try {
      Step step = steps.begin(Goal.TEST, execution);
      Outcomes outcomes = new Outcomes(event.getSession(), Goal.TEST);
      step.outcome().ifPresent(outcomes::add);
      outcomes.finishModule(event.getProject());
      if (step.run().isPresent()) {
        Run run = step.run().get();
        configure(event.getMojo(), run);
        run.gateAdvice()
            .ifPresent(advice -> event.getProject().setContextValue(GATE_ADVICE, advice));
        if (run.observed()) {
          long start = System.nanoTime();
          observed.put(
              event.getProject(), () -> step.after((System.nanoTime() - start) / 1_000_000));
        }
      }
    } catch (EngineException e) {
      throw new MojoExecutionException(e.getMessage(), e);
    }
  }

  @Override
  public void afterMojoExecutionSuccess(MojoExecutionEvent event) throws MojoExecutionException {
    inGate.remove(event.getProject());
    try {
      advance(event.getProject());
    } catch (EngineException | UncheckedIOException e) {
      throw new MojoExecutionException(e.getMessage(), e);
    }
  }

  /** Maven tells a mojo's listeners only of crashes, so ordinary failures are taken here. */
  @Override
  public void afterProjectExecutionFailure(ProjectExecutionEvent event) {
    Object advice = event.getProject().getContextValue(GATE_ADVICE);
    if (inGate.remove(event.getProject()) && advice != null) {
      log.warn(advice.toString());
    }
    try {
      // Failed tests and a crash fail the mojo alike; the recording's end marker tells them apart.
      advance(event.getProject());
    } catch (EngineException | UncheckedIOException e) {
      log.warn(e.getMessage());
    }
  }

  @Override
  public void afterExecutionFailure(MojoExecutionEvent event) {}

  @Override
  public void beforeProjectExecution(ProjectExecutionEvent event) {}

  @Override
  public void beforeProjectLifecycleExecution(ProjectExecutionEvent event) {}

  @Override
  public void afterProjectExecutionSuccess(ProjectExecutionEvent event) {}

  private void advance(MavenProject project) {
    Runnable report = observed.remove(project);
    if (report != null) {
      report.run();
    }
  }

  /** Surefire is configured by now, and lives in another class loader. */
  private static void configure(Mojo surefire, Run run) throws MojoExecutionException {
    try {
      String argLine = (String) ReflectionUtils.getValueIncludingSuperclasses("argLine", surefire);
      set(surefire, "argLine", TestJvm.appended(argLine, run.jvmArgument()));
      if (run.partial()) {
        set(surefire, "failIfNoTests", false);
      }
      if (run.serial()) {
        set(surefire, "skipAfterFailureCount", 0);
      }
      if (run.excludesFile().isPresent()) {
        set(surefire, "excludesFile", new File(run.excludesFile().get()));
      }
    } catch (IllegalAccessException e) {
      throw new MojoExecutionException(
          "tsr cannot configure this version of Surefire; pass -Dtsr.skip", e);
    }
  }

  private static void set(Mojo surefire, String parameter, Object value)
      throws IllegalAccessException {
    if (ReflectionUtils.getFieldByNameIncludingSuperclasses(parameter, surefire.getClass())
        != null) {
      ReflectionUtils.setVariableValueInObject(surefire, parameter, value);
    }
  }
}
