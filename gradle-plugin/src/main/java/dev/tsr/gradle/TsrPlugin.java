package dev.tsr.gradle;

import java.util.ArrayList;
import java.util.List;
import javax.inject.Inject;
import org.gradle.api.GradleException;
import org.gradle.api.Plugin;
import org.gradle.api.Project;
import org.gradle.api.provider.Provider;
import org.gradle.api.tasks.TaskCollection;
import org.gradle.api.tasks.testing.Test;
import org.gradle.build.event.BuildEventsListenerRegistry;
import org.gradle.util.GradleVersion;

/** The {@code dev.tsr} plugin: it hooks into a project's test tasks, and registers tsr's own. */
public abstract class TsrPlugin implements Plugin<Project> {
  private static final GradleVersion OLDEST = GradleVersion.version("7.4");

  /** Gradle's registry of task listeners. */
  @Inject
  protected abstract BuildEventsListenerRegistry getListeners();

  @Override
  public void apply(Project project) {
    if (GradleVersion.current().getBaseVersion().compareTo(OLDEST) < 0) {
      throw new GradleException(
          "tsr needs " + OLDEST + " or later, not " + GradleVersion.current());
    }
    TsrExtension tsr = project.getExtensions().create("tsr", TsrExtension.class);
    Provider<ProjectFacts> facts = project.provider(() -> new ProjectFacts(project, tsr));
    Provider<Invocation> invocation = project.provider(() -> new Invocation(project));
    Provider<BuildState> state =
        project
            .getGradle()
            .getSharedServices()
            .registerIfAbsent("tsr", BuildState.class, spec -> {});
    project
        .getPluginManager()
        .withPlugin("jacoco", jacoco -> getListeners().onTaskCompletion(state));
    TaskCollection<Test> tests = project.getTasks().withType(Test.class);
    Provider<List<String>> testNames = project.provider(() -> new ArrayList<>(tests.getNames()));

    tests.configureEach(
        test -> {
          Provider<TestSources> sources = project.provider(() -> new TestSources(project, test));
          new TestHook(test.getName(), facts, invocation, sources, state).attach(test);
          test.mustRunAfter(TsrTasks.SELECT);
        });
    project
        .getTasks()
        .withType(TsrTask.class)
        .configureEach(
            task -> {
              task.setGroup(TsrTasks.GROUP);
              task.usesService(state);
              task.state = state;
              task.getNamesakes()
                  .set(project.provider(() -> (long) planned(state, task.getName()).size()));
              task.getFacts().set(facts);
              task.getTestTasks().set(testNames);
            });
    new TsrTasks(project, project.provider(() -> included(project, facts.get(), testNames.get())))
        .register();
    project.getGradle().getTaskGraph().whenReady(graph -> prepare(project, state));
  }

  /** Takes plain values, since Gradle 7 cannot store a value source whose own are lazy. */
  private static List<String> included(Project project, ProjectFacts facts, List<String> tests) {
    return project
        .getProviders()
        .of(
            IncludedTests.class,
            source -> {
              source.getParameters().getFacts().set(facts);
              source.getParameters().getTasks().set(tests);
            })
        .get();
  }

  /** Gradle lets a project see only its own tasks, so each project counts them for the build. */
  private static void prepare(Project project, Provider<BuildState> state) {
    for (String name : project.getTasks().withType(TsrTask.class).getNames()) {
      if (Invocation.willRun(project, name) && project.getTasks().getByName(name).getEnabled()) {
        planned(state, name).add(project.getPath());
      }
    }
    for (String name : project.getTasks().withType(Test.class).getNames()) {
      if (Invocation.willRun(project, name)) {
        Test test = (Test) project.getTasks().getByName(name);
        TestHook.of(test).plan(test);
      }
    }
  }

  /** The projects that will run a task of this name. */
  private static List<String> planned(Provider<BuildState> state, String task) {
    return BuildState.list(state, task + " planned");
  }
}
