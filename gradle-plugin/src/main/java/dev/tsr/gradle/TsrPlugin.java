package dev.tsr.gradle;

import dev.tsr.bridge.Goal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import javax.inject.Inject;
import org.gradle.api.GradleException;
import org.gradle.api.Plugin;
import org.gradle.api.Project;
import org.gradle.api.file.FileTree;
import org.gradle.api.provider.Provider;
import org.gradle.api.tasks.TaskCollection;
import org.gradle.api.tasks.TaskContainer;
import org.gradle.api.tasks.testing.Test;
import org.gradle.build.event.BuildEventsListenerRegistry;
import org.gradle.util.GradleVersion;

/** The {@code dev.tsr} plugin: it hooks into a project's test tasks, and registers tsr's own. */
public abstract class TsrPlugin implements Plugin<Project> {
  static final String REDUCE = "tsrReduce";
  static final String VERIFY = "tsrVerify";
  private static final String SELECT = "tsrSelect";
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
        project.getGradle().getSharedServices().registerIfAbsent("tsr", BuildState.class, spec -> {});
    project.getPluginManager().withPlugin("jacoco", jacoco -> getListeners().onTaskCompletion(state));
    TaskCollection<Test> tests = project.getTasks().withType(Test.class);
    Provider<List<String>> testNames = project.provider(() -> new ArrayList<>(tests.getNames()));

    tests.configureEach(
        test -> {
          Provider<TestSources> sources = project.provider(() -> new TestSources(project, test));
          new TestHook(test.getName(), facts, invocation, sources, state).attach(test);
          test.mustRunAfter(SELECT);
        });
    project
        .getTasks()
        .withType(TsrTask.class)
        .configureEach(
            task -> {
              task.setGroup("tsr");
              task.usesService(state);
              task.state = state;
              task.getNamesakes().set(project.provider(() -> namesakes(project, task.getName())));
              task.getFacts().set(facts);
              task.getTestTasks().set(testNames);
            });
    Provider<List<String>> included =
        project
            .getProviders()
            .of(
                IncludedTests.class,
                source -> {
                  source.getParameters().getFacts().set(facts);
                  source.getParameters().getTasks().set(testNames);
                });
    registerTasks(project, included);
  }

  private static void registerTasks(
      Project project, Provider<List<String>> included) {
    Provider<Map<String, FileTree>> classes =
        project.provider(() -> testClasses(project, included.get()));
    Callable<List<String>> includedTests = included::get;
    TaskContainer tasks = project.getTasks();
    tasks.register(
        REDUCE,
        GoalTask.class,
        task -> {
          task.setDescription("Records the tests, chooses which to drop, and checks the choice.");
          task.init(Goal.REDUCE, classes);
          task.dependsOn(includedTests);
        });
    tasks.register(
        VERIFY,
        GoalTask.class,
        task -> {
          task.setDescription("Runs the reduced suite, repairs it and marks it verified.");
          task.init(Goal.VERIFY, classes);
          task.dependsOn(includedTests);
        });
    tasks.register(
        SELECT,
        GoalTask.class,
        task -> {
          task.setDescription("Chooses again from the recordings at hand, and runs no test.");
          task.init(Goal.SELECT, project.provider(HashMap::new));
        });
    tasks.register(
        "tsrExplain",
        ExplainTask.class,
        task -> {
          task.setDescription("Says why a test is kept or dropped, and which stand in for it.");
          task.getTest().convention(project.getProviders().gradleProperty("tsr.test"));
          task.mustRunAfter(REDUCE, VERIFY, SELECT);
        });
  }

  private static long namesakes(Project project, String name) {
    return project.getGradle().getTaskGraph().getAllTasks().stream()
        .filter(task -> task.getName().equals(name) && task.getEnabled())
        .count();
  }

  private static Map<String, FileTree> testClasses(Project project, List<String> tasks) {
    Map<String, FileTree> classes = new HashMap<>();
    for (String task : tasks) {
      classes.put(task, project.getTasks().named(task, Test.class).get().getCandidateClassFiles());
    }
    return classes;
  }
}
