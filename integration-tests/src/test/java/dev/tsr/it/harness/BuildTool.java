package dev.tsr.it.harness;

import java.nio.file.Path;
import java.util.List;

/** What differs between build tools, so that one test of one project can run under each. */
public interface BuildTool {
  /** The tools that an {@link EachTool} test runs under: both, or the one in {@code it.tool}. */
  static List<BuildTool> all() {
    return switch (System.getProperty("it.tool", "both")) {
      case "maven" -> List.of(Maven.current());
      case "gradle" -> List.of(Gradle.current());
      default -> List.of(Maven.current(), Gradle.current());
    };
  }

  /** The tools that an {@link EachToolIfExhaustive} test runs under. */
  static List<BuildTool> allIfExhaustive() {
    return Boolean.getBoolean("it.exhaustive") ? all() : all().subList(0, 1);
  }

  /** The launcher, with the options that every build gets. */
  List<String> command();

  /** The tool's name for a goal. */
  String name(Goal goal);

  /** The argument that sets a property, given as {@code name=value}. */
  String property(String assignment);

  /** The name of a module's output folder. */
  String buildFolder();

  /** Whether a file is one of the tool's own XML reports of tests. */
  boolean isTestReport(Path file);

  /** The id of a report's test case, whose name may end in parameters or an invocation's index. */
  default String testId(String className, String caseName) {
    return className + "#" + caseName.replaceFirst("(?s)[(\\[{].*", "");
  }
}
