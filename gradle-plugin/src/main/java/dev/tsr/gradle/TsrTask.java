package dev.tsr.gradle;

import dev.tsr.bridge.TestExecution;
import java.util.List;
import java.util.stream.Collectors;
import org.gradle.api.DefaultTask;
import org.gradle.api.provider.ListProperty;
import org.gradle.api.provider.Property;
import org.gradle.api.tasks.Internal;
import org.gradle.api.tasks.UntrackedTask;

/** What tsr's tasks have in common. */
@UntrackedTask(because = TsrTask.UNTRACKED)
public abstract class TsrTask extends DefaultTask {
  static final String UNTRACKED = "the user commits .tsr/, so Gradle must not own or restore it";

  /** The project's folders and settings. */
  @Internal
  protected abstract Property<ProjectFacts> getFacts();

  /** The names of all the project's test tasks. */
  @Internal
  protected abstract ListProperty<String> getTestTasks();

  /** The test tasks, without their class paths. */
  final List<TestExecution> executions() {
    return getTestTasks().get().stream()
        .map(getFacts().get()::describe)
        .collect(Collectors.toList());
  }
}
