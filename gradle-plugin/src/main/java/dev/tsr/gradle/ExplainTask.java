package dev.tsr.gradle;

import dev.tsr.bridge.Steps;
import dev.tsr.bridge.TestExecution;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import org.gradle.api.provider.Property;
import org.gradle.api.tasks.Internal;
import org.gradle.api.tasks.TaskAction;
import org.gradle.api.tasks.UntrackedTask;
import org.gradle.api.tasks.options.Option;

/** {@code tsrExplain}. The test may be in any project, so the last of them answers for all. */
@UntrackedTask(because = "it only prints")
public abstract class ExplainTask extends TsrTask {
  /** The test to explain. */
  @Internal
  @Option(option = "test", description = "The test's id, such as com.example.CalcTest#adds.")
  public abstract Property<String> getTest();

  /** Prints the test's verdict and its stand-ins. */
  @TaskAction
  public void explain() {
    List<String> shared = BuildState.list(state, "executions");
    executions().forEach(execution -> shared.add(execution.toJson()));
    if (finishesLast()) {
      List<TestExecution> all =
          shared.stream().map(TestExecution::fromJson).collect(Collectors.toList());
      all.sort(Comparator.comparing(execution -> execution.module));
      new Steps(new GradleLog()).explain(all, getTest().getOrNull());
    }
  }
}
