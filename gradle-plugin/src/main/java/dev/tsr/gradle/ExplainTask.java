package dev.tsr.gradle;

import dev.tsr.bridge.Steps;
import dev.tsr.bridge.TestExecution;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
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
  public void explain() throws IOException, ClassNotFoundException {
    List<String> shared = BuildState.list(state, "executions");
    for (TestExecution execution : executions()) {
      shared.add(encode(execution));
    }
    if (finishesLast()) {
      List<TestExecution> all = new ArrayList<>();
      for (String execution : shared) {
        all.add(decode(execution));
      }
      all.sort(Comparator.comparing(execution -> execution.module));
      new Steps(new GradleLog()).explain(all, getTest().getOrNull());
    }
  }

  private static String encode(TestExecution execution) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(execution);
    }
    return Base64.getEncoder().encodeToString(bytes.toByteArray());
  }

  private static TestExecution decode(String text) throws IOException, ClassNotFoundException {
    byte[] bytes = Base64.getDecoder().decode(text);
    try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes))) {
      return (TestExecution) in.readObject();
    }
  }
}
