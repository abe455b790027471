package dev.tsr.gradle;

import dev.tsr.bridge.Goal;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.function.Function;
import org.gradle.api.Project;
import org.gradle.api.provider.Provider;
import org.gradle.api.tasks.TaskContainer;
import org.gradle.api.tasks.testing.Test;

/** Registers tsr's tasks in a project. */
final class TsrTasks {
  static final String REDUCE = "tsrReduce";
  static final String VERIFY = "tsrVerify";
  static final String SELECT = "tsrSelect";
  static final String ASSESS = "tsrAssess";
  static final String EXPLAIN = "tsrExplain";
  static final String PLAN = "tsrPlan";
  static final String GROUP = "tsr";

  private final Project project;
  private final TaskContainer tasks;
  private final Provider<List<String>> included;

  /** {@code included} names the test tasks that are recorded and trimmed. */
  TsrTasks(Project project, Provider<List<String>> included) {
    this.project = project;
    this.tasks = project.getTasks();
    this.included = included;
  }

  void register() {
    Callable<List<String>> includedTests = included::get;
    tasks.register(
        REDUCE,
        GoalTask.class,
        task -> {
          task.setDescription("Records the tests, chooses which to drop, and checks the choice.");
          task.init(Goal.REDUCE, forEachIncluded(Test::getCandidateClassFiles));
          task.dependsOn(includedTests);
        });
    tasks.register(
        VERIFY,
        GoalTask.class,
        task -> {
          task.setDescription("Runs the reduced suite, repairs it and marks it verified.");
          task.init(Goal.VERIFY, forEachIncluded(Test::getCandidateClassFiles));
          task.dependsOn(includedTests);
        });
    tasks.register(
        SELECT,
        GoalTask.class,
        task -> {
          task.setDescription("Chooses again from the recordings at hand, and runs no test.");
          task.init(Goal.SELECT, project.provider(TreeMap::new));
        });
    tasks.register(
        EXPLAIN,
        ExplainTask.class,
        task -> {
          task.setDescription("Says which tests would run now and why, or why one runs or not.");
          task.getTest().convention(project.getProviders().gradleProperty("tsr.test"));
          task.dependsOn(includedTests);
          task.mustRunAfter(REDUCE, VERIFY, SELECT);
        });
    tasks.register(
        PLAN,
        PlanTask.class,
        task -> {
          task.setDescription("Deals the test classes out to shards of equal time.");
          task.dependsOn(includedTests);
        });
    tasks.register(
        "tsrReplay",
        ReplayTask.class,
        task -> {
          task.setDescription("Says what tsr would have saved on the last commits.");
          task.getCommand().set(ReplayTask.command(project.getGradle()));
        });
    tasks.register(
        ASSESS,
        task -> {
          task.setGroup(GROUP);
          task.setDescription("Mutation-tests once, then compares and scores strategies.");
          task.dependsOn(includedTests);
        });
    tasks.register(
        "tsrReport",
        ReportTask.class,
        task -> {
          task.setDescription("Scores and draws the stored assessment again.");
          task.testSources = forEachIncluded(test -> new TestSources(project, test).testSourceDirs);
          task.mustRunAfter(REDUCE, VERIFY, SELECT, ASSESS);
        });
    project.getGradle().getTaskGraph().whenReady(graph -> prepareAssessments());
  }

  private void prepareAssessments() {
    if (Invocation.willRun(project, ASSESS)) {
      for (String name : included.get()) {
        TestHook.of(test(name)).assessment = Assessment.prepare(project, test(name));
      }
    }
  }

  private <T> Provider<Map<String, T>> forEachIncluded(Function<Test, T> value) {
    return project.provider(
        () -> {
          Map<String, T> byTask = new TreeMap<>();
          included.get().forEach(name -> byTask.put(name, value.apply(test(name))));
          return byTask;
        });
  }

  private Test test(String name) {
    return tasks.named(name, Test.class).get();
  }
}
