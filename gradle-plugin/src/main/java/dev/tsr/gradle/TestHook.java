package dev.tsr.gradle;

import dev.tsr.bridge.Goal;
import dev.tsr.bridge.Run;
import dev.tsr.bridge.Step;
import dev.tsr.bridge.Steps;
import dev.tsr.bridge.TestExecution;
import java.util.Collections;
import java.util.Optional;
import org.gradle.api.Action;
import org.gradle.api.Task;
import org.gradle.api.provider.Provider;
import org.gradle.api.specs.Spec;
import org.gradle.api.tasks.Input;
import org.gradle.api.tasks.StopExecutionException;
import org.gradle.api.tasks.testing.Test;
import org.gradle.process.CommandLineArgumentProvider;

/**
 * tsr's part in one test task.
 *
 * <p>All the runs of a goal happen inside the user's own task: Gradle makes the first, and this
 * calls the task's action again for the others. A second task could copy neither the task's own
 * actions nor what other plugins add, and would verify a run that no later build makes.
 */
final class TestHook implements CommandLineArgumentProvider {
  private static final String NEVER_REUSED = "observed";

  private final String task;
  private final Provider<ProjectFacts> facts;
  private final Provider<Invocation> invocation;
  private final Provider<TestSources> sources;
  private final Provider<BuildState> state;

  /** Set while the task runs. */
  private transient Action<Task> finish;

  TestHook(
      String task,
      Provider<ProjectFacts> facts,
      Provider<Invocation> invocation,
      Provider<TestSources> sources,
      Provider<BuildState> state) {
    this.task = task;
    this.facts = facts;
    this.invocation = invocation;
    this.sources = sources;
    this.state = state;
  }

  /** Gradle cannot fingerprint a lambda, so the actions are classes. */
  void attach(Test test) {
    test.usesService(state);
    test.getJvmArgumentProviders().add(this);
    Spec<Task> reusable =
        new Spec<Task>() {
          @Override
          public boolean isSatisfiedBy(Task ignored) {
            return !getSelection().equals(NEVER_REUSED);
          }
        };
    test.getOutputs().upToDateWhen(reusable);
    test.getOutputs().doNotCacheIf("tsr observes this run", new Not(reusable));
    test.doFirst(
        "start tsr",
        new Action<Task>() {
          @Override
          public void execute(Task started) {
            start((Test) started);
          }
        });
    test.doLast(
        "finish tsr",
        new Action<Task>() {
          @Override
          public void execute(Task ended) {
            if (finish != null) {
              finish.execute(ended);
            }
          }
        });
  }

  /** What decides which tests are left out, so that no cache passes one run off as another. */
  @Input
  public String getSelection() {
    Optional<String> key = new Steps(new GradleLog()).cacheKey(describeSettings());
    return invocation.get().goal == Goal.TEST ? key.orElse(NEVER_REUSED) : NEVER_REUSED;
  }

  /** The agent's argument is known only once the task starts; see {@link TestRunner}. */
  @Override
  public Iterable<String> asArguments() {
    return Collections.emptyList();
  }

  private void start(Test test) {
    Steps steps = new Steps(new GradleLog());
    TestExecution execution = describe(test);
    Goal goal = invocation.get().goal;
    if (goal != Goal.TEST && steps.includes(execution)) {
      Step step = steps.begin(goal, execution);
      if (step.run().isPresent()) {
        startGoal(goal, step.run().get(), new TestRunner(test), steps, execution);
        return;
      }
      BuildState.addOutcome(state, goal, step);
      if (invocation.get().goalOnly) {
        throw new StopExecutionException();
      }
    }
    startOrdinaryRun(new TestRunner(test), steps, execution);
  }

  private void startGoal(
      Goal goal, Run first, TestRunner runner, Steps steps, TestExecution execution) {
    long[] firstMillis = {-1};
    runner.prepare(first, millis -> firstMillis[0] = millis);
    if (invocation.get().goalOnly) {
      runner.runToTheEnd();
    }
    finish =
        ended -> {
          Step step = steps.advance(execution, Math.max(0, firstMillis[0]), firstMillis[0] >= 0);
          while (step.run().isPresent()) {
            long millis = runner.runAgain(step.run().get());
            step = steps.advance(execution, Math.max(0, millis), millis >= 0);
          }
          BuildState.addOutcome(state, goal, step);
        };
  }

  private void startOrdinaryRun(TestRunner runner, Steps steps, TestExecution execution) {
    Step step = steps.begin(Goal.TEST, execution);
    BuildState.addOutcome(state, Goal.TEST, step);
    step.run()
        .ifPresent(
            run -> {
              run.gateAdvice().ifPresent(BuildState.list(state, BuildState.GATE_ADVICE)::add);
              // A task whose tests fail gets no last action, and shadow mode reports just then.
              runner.prepare(
                  run,
                  millis -> {
                    if (run.observed()) {
                      observe(steps, execution, millis);
                    }
                  });
            });
  }

  private void observe(Steps steps, TestExecution execution, long millis) {
    try {
      BuildState.addOutcome(state, Goal.TEST, steps.advance(execution, millis, true));
    } catch (RuntimeException e) {
      finish =
          ended -> {
            throw e;
          };
    }
  }

  private TestExecution describeSettings() {
    TestExecution execution = facts.get().describe(task);
    execution.requested.addAll(invocation.get().publications);
    execution.namesTests = invocation.get().namesTests;
    return execution;
  }

  private TestExecution describe(Test test) {
    TestExecution execution = describeSettings();
    execution.namesTests |= TestFilters.namesTests(test);
    execution.filters.putAll(TestFilters.of(test));
    sources.get().describe(test.getClasspath(), execution);
    execution.java = Integer.parseInt(test.getJavaVersion().getMajorVersion());
    execution.javaExecutable =
        test.getJavaLauncher().isPresent()
            ? test.getJavaLauncher().get().getExecutablePath().getAsFile().getPath()
            : test.getExecutable();
    execution.jvmArguments.addAll(test.getAllJvmArgs());
    return execution;
  }

  private static final class Not implements Spec<Task> {
    private final Spec<Task> spec;

    Not(Spec<Task> spec) {
      this.spec = spec;
    }

    @Override
    public boolean isSatisfiedBy(Task task) {
      return !spec.isSatisfiedBy(task);
    }
  }
}
