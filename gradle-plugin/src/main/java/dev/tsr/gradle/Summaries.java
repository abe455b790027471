package dev.tsr.gradle;

import dev.tsr.bridge.Goal;
import dev.tsr.bridge.Step;
import dev.tsr.bridge.Steps;
import dev.tsr.bridge.TestExecution;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.gradle.api.Project;
import org.gradle.api.Task;
import org.gradle.api.provider.Provider;
import org.gradle.api.services.BuildServiceRegistry;
import org.gradle.build.event.BuildEventsListenerRegistry;

/** A project's way to what is said once for the whole build. */
final class Summaries {
  private final Map<Goal, Provider<SummaryService>> services = new HashMap<>();
  private final Provider<GateAdvice> gateAdvice;

  Summaries(Project project, BuildEventsListenerRegistry listeners) {
    BuildServiceRegistry registry = project.getGradle().getSharedServices();
    for (Goal goal : Goal.values()) {
      services.put(
          goal, registry.registerIfAbsent("tsrSummary-" + goal, SummaryService.class, spec -> {}));
    }
    // This service is used through its own type, so each copy of the plugin needs its own.
    String name = "tsrGateAdvice-" + System.identityHashCode(GateAdvice.class);
    gateAdvice = registry.registerIfAbsent(name, GateAdvice.class, spec -> {});
    project
        .getPluginManager()
        .withPlugin("jacoco", jacoco -> listeners.onTaskCompletion(gateAdvice));
  }

  void declareUse(Task task) {
    services.values().forEach(task::usesService);
    task.usesService(gateAdvice);
  }

  void add(Goal goal, Step step) {
    step.outcome().ifPresent(outcome -> service(goal).accept(outcome, null));
  }

  /** Asks for the goal's summary, under the settings of {@code execution}. */
  void request(Goal goal, TestExecution execution) {
    service(goal)
        .accept(null, outcomes -> new Steps(new GradleLog()).summarize(goal, execution, outcomes));
  }

  void adviseOnGateFailure(String advice) {
    gateAdvice.get().set(advice);
  }

  private BiConsumer<String, Consumer<List<String>>> service(Goal goal) {
    Provider<? extends BiConsumer<String, Consumer<List<String>>>> service = services.get(goal);
    return service.get();
  }
}
