package dev.tsr.gradle;

import dev.tsr.bridge.Goal;
import dev.tsr.bridge.Step;
import dev.tsr.bridge.Steps;
import dev.tsr.bridge.TestExecution;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.gradle.api.Action;
import org.gradle.api.Describable;
import org.gradle.api.Task;
import org.gradle.api.Transformer;
import org.gradle.api.file.Directory;
import org.gradle.api.file.FileCollection;
import org.gradle.api.provider.Provider;
import org.gradle.api.specs.Spec;
import org.gradle.api.specs.Specs;
import org.gradle.api.tasks.StopExecutionException;
import org.gradle.api.tasks.testing.Test;

/**
 * tsr's part in one test task.
 *
 * <p>All the runs of a goal happen inside the user's own task: this takes the place of the action
 * that runs the tests, and calls that as often as the engine asks. A second task could copy neither
 * the task's own actions nor what other plugins add, and would verify a run that no later build
 * makes.
 */
final class TestHook {
  private static final String NEVER_REUSED = "observed";
  private static final String NAME = "dev.tsr";
  private static final String OWN_ACTION = "Execute executeTests";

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

  private boolean isAttached;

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
    replaceOwnAction(test);
  }

  /** There the task is seen as its tests get it, after whatever the build's own actions set. */
  private void replaceOwnAction(Test test) {
    List<Action<? super Task>> actions = test.getActions();
    for (int place = 0; place < actions.size() && !isAttached; place++) {
      Object action = actions.get(place);
      isAttached =
          action instanceof Describable
              && OWN_ACTION.equals(((Describable) action).getDisplayName());
      if (isAttached) {
        actions.remove(place);
        actions.add(
            place,
            new Action<Task>() {
              @Override
              public void execute(Task started) {
                run((Test) started);
              }
            });
      }
    }
  }

  /** Sets the task's properties, after the build's scripts and before the task starts. */
  void plan(Test test) {
    if (!isAttached) {
      new GradleLog()
          .warn(
              "tsr: all tests run, and nothing is learned: "
                  + test.getPath()
                  + " lacks Gradle's own action that runs them. If no plugin has replaced it, upgrade tsr");
      return;
    }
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

  private void run(Test test) {
    Steps steps = new Steps(new GradleLog());
    TestRunner runner = new TestRunner(test, excluded, agent, emptyRun);
    Goal goal = invocation.get().goal;
    if (goal == Goal.TEST && assessment == null) {
      runOrdinarily(test, runner, steps);
      return;
    }
    TestExecution execution = describe(test);
    boolean hasGoal = goal != Goal.TEST && steps.includes(execution);
    boolean ran = hasGoal && pursue(goal, runner, steps, execution);
    boolean isNeedless = !ran && (hasGoal || assessment != null) && invocation.get().goalOnly;
    if (!ran && !isNeedless) {
      runOrdinarily(test, runner, steps);
    }
    if (assessment != null) {
      assessment.run(runner, execution);
    }
    if (isNeedless) {
      throw new StopExecutionException();
    }
  }

  /** Returns whether the goal ran tests. Other tasks may rely on the verdict of its first run. */
  private boolean pursue(Goal goal, TestRunner runner, Steps steps, TestExecution execution) {
    Step step = steps.begin(goal, execution);
    boolean runs = step.run().isPresent();
    if (runs) {
      TestRunner.Result first = runner.run(step.run().get());
      first.throwIfFailed();
      step = step.after(first.millis).finish((run, classes) -> runner.runForGoal(run, null));
    }
    BuildState.addOutcome(state, goal, step);
    return runs;
  }

  private void runOrdinarily(Test test, TestRunner runner, Steps steps) {
    Step step = steps.beginOrdinary(describeSettings(), () -> describe(test));
    BuildState.addOutcome(state, Goal.TEST, step);
    step.gateAdvice().ifPresent(BuildState.list(state, BuildState.GATE_ADVICE)::add);
    TestRunner.Result result;
    boolean isObserved;
    do {
      result = step.skipsTests() ? runner.runNothing() : runner.run(step.run().orElse(null));
      isObserved = step.awaitsEnd();
      if (isObserved) {
        step = step.conclude(result.millis, result.ending);
        BuildState.addOutcome(state, Goal.TEST, step);
      }
    } while (isObserved && step.run().isPresent());
    result.throwIfFailed();
    runner.failIfEmpty();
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
    execution.unsearchedFiles.addAll(TestFilters.unsearchedFiles(test));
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
