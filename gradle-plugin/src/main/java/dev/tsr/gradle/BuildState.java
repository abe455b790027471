package dev.tsr.gradle;

import dev.tsr.bridge.Goal;
import dev.tsr.bridge.Step;
import dev.tsr.bridge.Steps;
import dev.tsr.bridge.TestExecution;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import org.gradle.api.provider.Provider;
import org.gradle.api.services.BuildService;
import org.gradle.api.services.BuildServiceParameters;
import org.gradle.tooling.Failure;
import org.gradle.tooling.events.FinishEvent;
import org.gradle.tooling.events.OperationCompletionListener;
import org.gradle.tooling.events.task.TaskFailureResult;

/**
 * What the projects of one build pass to each other, for the things that are said once: named lists
 * of text. Each project may load the plugin anew, so they reach it only through the JDK's types.
 */
public abstract class BuildState
    implements BuildService<BuildServiceParameters.None>,
        Function<String, List<String>>,
        OperationCompletionListener,
        AutoCloseable {
  static final String GATE_ADVICE = "gate advice";

  private final Map<String, List<String>> lists = new ConcurrentHashMap<>();

  /** For Gradle, which makes the one instance. */
  public BuildState() {}

  static List<String> list(Provider<? extends Function<String, List<String>>> state, String name) {
    return state.get().apply(name);
  }

  static void addOutcome(Provider<BuildState> state, Goal goal, Step step) {
    step.outcome().ifPresent(outcome -> list(state, goal.name()).add(outcome));
  }

  @Override
  public List<String> apply(String name) {
    return lists.computeIfAbsent(name, absent -> new CopyOnWriteArrayList<>());
  }

  /** Names the command for a full run when JaCoCo's gate fails after a trimmed one. */
  @Override
  public void onFinish(FinishEvent event) {
    List<String> advice = apply(GATE_ADVICE);
    if (!advice.isEmpty()
        && event.getResult() instanceof TaskFailureResult
        && isGate(((TaskFailureResult) event.getResult()).getFailures())) {
      new GradleLog().warn(advice.get(0));
      advice.clear();
    }
  }

  private static boolean isGate(List<? extends Failure> failures) {
    return failures.stream()
        .anyMatch(
            failure ->
                String.valueOf(failure.getMessage()).contains("Rule violated for ")
                    || isGate(failure.getCauses()));
  }

  /** Sums up an ordinary build, which has no task of tsr's to do that. */
  @Override
  public void close() {

    List<String> outcomes = apply(Goal.TEST.name());
    if (!outcomes.isEmpty()) {
      TestExecution defaults = new TestExecution();
      defaults.tool = ProjectFacts.TOOL;
      new Steps(new GradleLog()).summarize(Goal.TEST, defaults, outcomes);
    }
  }
}
