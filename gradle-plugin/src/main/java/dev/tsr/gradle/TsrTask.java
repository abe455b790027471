package dev.tsr.gradle;

import dev.tsr.bridge.TestExecution;
import java.util.List;
import java.util.stream.Collectors;
import org.gradle.api.DefaultTask;
import org.gradle.api.provider.ListProperty;
import org.gradle.api.provider.Property;
import org.gradle.api.provider.Provider;
import org.gradle.api.tasks.Internal;
import org.gradle.api.tasks.UntrackedTask;

/** What tsr's tasks have in common. */
@UntrackedTask(because = TsrTask.UNTRACKED)
public abstract class TsrTask extends DefaultTask {
  static final String UNTRACKED = "the user commits .tsr/, so Gradle must not own or restore it";

  /** Not a property, which would check its type: another copy of the plugin may have made it. */
  Provider<BuildState> state;

  /** The project's folders and settings. */
  @Internal
  protected abstract Property<ProjectFacts> getFacts();

  /** The names of all the project's test tasks. */
  @Internal
  protected abstract ListProperty<String> getTestTasks();

  /** How many projects run a task of this name in this build. */
  @Internal
  protected abstract Property<Long> getNamesakes();

  /** The test tasks, without their class paths. */
  final List<TestExecution> executions() {
    ProjectFacts facts = getFacts().get();
    return getTestTasks().get().stream().map(facts::describe).collect(Collectors.toList());
  }

  /** Counts this task as done. The last of its name speaks for the whole build. */
  final boolean finishesLast() {
    List<String> done = BuildState.list(state, getName() + " done");
    done.add(getPath());
    return done.indexOf(getPath()) + 1 == getNamesakes().get();
  }
}
