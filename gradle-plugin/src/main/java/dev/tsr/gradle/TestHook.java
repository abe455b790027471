package dev.tsr.gradle;

import dev.tsr.bridge.Goal;
import dev.tsr.bridge.Run;
import dev.tsr.bridge.Step;
import dev.tsr.bridge.Steps;
import dev.tsr.bridge.TestExecution;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.gradle.api.Action;
import org.gradle.api.Task;
import org.gradle.api.Transformer;
import org.gradle.api.file.Directory;
import org.gradle.api.file.FileCollection;
import org.gradle.api.provider.Provider;
import org.gradle.api.specs.Spec;
import org.gradle.api.specs.Specs;
import org.gradle.api.tasks.StopExecutionException;
import org.gradle.api.tasks.testing.Test;
import org.gradle.api.tasks.testing.TestResult;

/**
 * tsr's part in one test task.
 *
 * <p>All the runs of a goal happen inside the user's own task: Gradle makes the first, and this
 * calls the task's action again for the others. A second task could copy neither the task's own
 * actions nor what other plugins add, and would verify a run that no later build makes.
 */
final class TestHook {
  private static final String NEVER_REUSED = "observed";
  private static final String NAME = "dev.tsr";

  private final String task;
  private final Provider<ProjectFacts> facts;
  private final Provider<Invocation> invocation;
  private final Provider<TestSources> sources;
  private final Provider<BuildState> state;
  private final ExcludedClasses excluded = new ExcludedClasses();
  private final AgentArgument agent = new AgentArgument();
  private final EmptyRun emptyRun = new EmptyRun();

  /** Null unless {@code tsrAssess} runs. */
  Assessment assessment;

  /** What is left to do once Gradle has run the tests. */
  private final List<Runnable> finish = new ArrayList<>();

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

  static TestHook of(Test test) {
    return (TestHook) test.getExtensions().getExtraProperties().get(NAME);
  }

  /** Gradle cannot fingerprint a lambda, so the actions are classes. */
  void attach(Test test) {
    test.usesService(state);
    test.getExtensions().getExtraProperties().set(NAME, this);
    test.exclude(excluded);
    // The configuration cache stores a plain provider's value, but asks a service's in each build.
    Provider<String> cacheKey =
        state.map(
            new Transformer<String, Object>() {
              @Override
              public String transform(Object service) {
                return cacheKey();
              }
            });
    // Gradle 7 stores even that one's value, unless it is inside another.
    test.getInputs().property(NAME, new ArrayList<>(Collections.singleton(cacheKey)));
    Spec<Task> reusable =
        new Spec<Task>() {
          @Override
          public boolean isSatisfiedBy(Task ignored) {
            return !cacheKey().equals(NEVER_REUSED);
          }
        };
    test.getOutputs().upToDateWhen(reusable);
    test.getOutputs().doNotCacheIf("tsr observes this run", Specs.negate(reusable));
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
            finish.forEach(Runnable::run);
          }
        });
  }

  /** Sets the task's properties, after the build's scripts and before the task starts. */
  void plan(Test test) {
    Invocation asked = invocation.get();
    agent.addTo(test);
    if (!asked.namesTests) {
      emptyRun.plan(test);
    }
    // A goal must see every test's outcome.
    if (asked.goal != Goal.TEST || assessment != null) {
      test.setFailFast(false);
      test.setIgnoreFailures(asked.goalOnly || test.getIgnoreFailures());
    }
  }

  /** What decides which tests are left out, so that no cache passes one run off as another. */
  private String cacheKey() {
    Optional<String> key = new Steps(new GradleLog()).cacheKey(describeSettings());
    boolean ordinary = invocation.get().goal == Goal.TEST && assessment == null;
    return ordinary ? key.orElse(NEVER_REUSED) : NEVER_REUSED;
  }

  private void start(Test test) {
    Steps steps = new Steps(new GradleLog());
    TestRunner runner = TestRunner.of(test, excluded, agent, emptyRun);
    Goal goal = invocation.get().goal;
    if (goal == Goal.TEST && assessment == null) {
      startOrdinaryRun(test, runner, steps);
      return;
    }
    TestExecution execution = describe(test);
    boolean hasGoal = goal != Goal.TEST && steps.includes(execution);
    Runnable assess = assessment == null ? () -> {} : () -> assessment.run(runner, execution);
    if (!hasGoal || !startGoal(goal, runner, steps, execution)) {
      if ((hasGoal || assessment != null) && invocation.get().goalOnly) {
        assess.run();
        throw new StopExecutionException();
      }
      startOrdinaryRun(test, runner, steps);
    }
    finish.add(assess);
  }

  /** Returns whether the goal wants the run that Gradle is about to make. */
  private boolean startGoal(Goal goal, TestRunner runner, Steps steps, TestExecution execution) {
    Step first = steps.begin(goal, execution);
    if (!first.run().isPresent()) {
      BuildState.addOutcome(state, goal, first);
      return false;
    }
    long[] firstMillis = {-1};
    runner.prepare(first.run().get(), result -> firstMillis[0] = TestRunner.millis(result));
    finish.add(
        () -> {
          Step last =
              first.after(firstMillis[0]).finish((run, classes) -> runner.runAgain(run, null));
          BuildState.addOutcome(state, goal, last);
        });
    return true;
  }

  private void startOrdinaryRun(Test test, TestRunner runner, Steps steps) {
    Step step = steps.beginOrdinary(describeSettings(), () -> describe(test));
    finish.add(runner::failIfEmpty);
    BuildState.addOutcome(state, Goal.TEST, step);
    step.gateAdvice().ifPresent(BuildState.list(state, BuildState.GATE_ADVICE)::add);
    if (step.skipsTests()) {
      runner.skipTests();
      if (step.awaitsEnd()) {
        finish.add(() -> step.conclude(0, false));
      }
    } else if (step.run().isPresent()) {
      Run run = step.run().get();
      runner.prepare(run, run.observed() ? observe(step) : result -> {});
    }
  }

  private Consumer<TestResult> observe(Step step) {
    ObservedRun run = new ObservedRun(step, BuildState.list(state, Goal.TEST.name()));
    finish.add(() -> run.conclude(false));
    BuildState.atEnd(state, () -> run.conclude(true));
    return result -> {
      try {
        if (run.testsEnded(result)) {
          run.conclude(true);
        }
      } catch (RuntimeException e) {
        finish.add(
            0,
            () -> {
              throw e;
            });
      }
    };
  }

  private TestExecution describeSettings() {
    TestExecution execution = facts.get().describe(task);
    execution.plannedTasks.putAll(invocation.get().plannedTasks);
    execution.namesTests = invocation.get().namesTests;
    return execution;
  }

  private TestExecution describe(Test test) {
    TestExecution execution = describeSettings();
    execution.namesTests |= TestFilters.namesTests(test);
    execution.filters.putAll(TestFilters.of(test));
    execution.runnerSettings.putAll(RunnerSettings.of(test));
    Object reports = test.getReports().getJunitXml().getOutputLocation().get();
    execution.reportsDir = ((Directory) reports).getAsFile().getPath();
    execution.failsFast = test.getFailFast();
    FileCollection classPath =
        assessment == null ? test.getClasspath() : assessment.ownClassPath(test);
    sources.get().describe(classPath, execution);
    execution.java = Integer.parseInt(test.getJavaVersion().getMajorVersion());
    execution.javaExecutable =
        test.getJavaLauncher().isPresent()
            ? test.getJavaLauncher().get().getExecutablePath().getAsFile().getPath()
            : test.getExecutable();
    execution.jvmArguments.addAll(test.getAllJvmArgs());
    execution.workingDir = test.getWorkingDir().getPath();
    test.getEnvironment()
        .forEach((name, value) -> execution.variables.put(name, String.valueOf(value)));
    execution.testEnvironment.putAll(execution.variables);
    execution.testEnvironment.entrySet().removeAll(System.getenv().entrySet());
    return execution;
  }
}
