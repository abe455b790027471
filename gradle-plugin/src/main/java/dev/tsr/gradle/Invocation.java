package dev.tsr.gradle;

import dev.tsr.bridge.Goal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.gradle.api.Project;
import org.gradle.api.invocation.Gradle;

/** What this build asks of one project. It can be made only once the task graph is ready. */
final class Invocation {
  final Goal goal;

  /** Whether tests run for the goal's sake alone, so that no other task relies on their verdict. */
  final boolean goalOnly;

  final boolean namesTests;

  /** The tasks that will run, however the command line led to them, with their classes. */
  final Map<String, List<String>> plannedTasks = new TreeMap<>();

  Invocation(Project project) {
    if (willRun(project, TsrTasks.REDUCE)) {
      goal = Goal.REDUCE;
    } else if (willRun(project, TsrTasks.VERIFY)) {
      goal = Goal.VERIFY;
    } else {
      boolean previews = willRun(project, TsrTasks.EXPLAIN) || willRun(project, TsrTasks.PLAN);
      goal = previews ? Goal.PREVIEW : Goal.TEST;
    }
    List<String> arguments = arguments(project);
    goalOnly = asksOnlyForGoals(arguments);
    namesTests = arguments.stream().anyMatch(argument -> argument.matches("--tests(=.*)?"));
    for (String task : new ArrayList<>(project.getTasks().getNames())) {
      Class<?> type = willRun(project, task) ? project.getTasks().getByName(task).getClass() : null;
      for (; type != null; type = type.getSuperclass()) {
        plannedTasks.computeIfAbsent(task, name -> new ArrayList<>()).add(type.getName());
      }
    }
  }

  /** The build that has the command line. An included build has none of its own. */
  static Gradle outermost(Project project) {
    Gradle build = project.getGradle();
    while (build.getParent() != null) {
      build = build.getParent();
    }
    return build;
  }

  /** The tasks on the command line, with their options. */
  static List<String> arguments(Project project) {
    return outermost(project).getStartParameter().getTaskRequests().stream()
        .flatMap(request -> request.getArgs().stream())
        .collect(Collectors.toList());
  }

  private static boolean asksOnlyForGoals(List<String> arguments) {
    String line = " " + String.join(" ", arguments);
    return !arguments.isEmpty()
        && line.matches("( (\\S*:)?(clean|tsr)\\w*| --test[ =]\\S+| --rerun)+");
  }

  static boolean willRun(Project project, String task) {
    return project.getGradle().getTaskGraph().hasTask(project.absoluteProjectPath(task));
  }
}
