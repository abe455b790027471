package dev.tsr.gradle;

import dev.tsr.bridge.Steps;
import dev.tsr.bridge.TestExecution;
import java.util.List;
import org.gradle.api.provider.Property;
import org.gradle.api.tasks.Internal;
import org.gradle.api.tasks.UntrackedTask;
import org.gradle.api.tasks.options.Option;

/** {@code tsrExplain}. */
@UntrackedTask(because = PreviewTask.BECAUSE)
public abstract class ExplainTask extends PreviewTask {
  /** The test to explain. */
  @Internal
  @Option(option = "test", description = "The test's id, such as com.example.CalcTest#adds.")
  public abstract Property<String> getTest();

  @Override
  void conclude(Steps steps, List<TestExecution> all) {
    steps.explain(all, getTest().getOrNull());
  }
}
