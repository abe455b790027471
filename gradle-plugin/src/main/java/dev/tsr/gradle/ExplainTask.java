package dev.tsr.gradle;

import dev.tsr.bridge.Steps;
import org.gradle.api.provider.Property;
import org.gradle.api.tasks.Internal;
import org.gradle.api.tasks.TaskAction;
import org.gradle.api.tasks.UntrackedTask;
import org.gradle.api.tasks.options.Option;

/** {@code tsrExplain}. */
@UntrackedTask(because = "it only prints")
public abstract class ExplainTask extends TsrTask {
  /** The test to explain. */
  @Internal
  @Option(option = "test", description = "The test's id, such as com.example.CalcTest#adds.")
  public abstract Property<String> getTest();

  /** Prints the test's verdict and its stand-ins. */
  @TaskAction
  public void explain() {
    new Steps(new GradleLog()).explain(executions(), getTest().getOrNull());
  }
}
