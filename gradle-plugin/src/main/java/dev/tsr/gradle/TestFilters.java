package dev.tsr.gradle;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.Collection;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.gradle.api.file.FileTree;
import org.gradle.api.tasks.testing.Test;
import org.gradle.api.tasks.testing.TestFrameworkOptions;
import org.gradle.api.tasks.testing.junit.JUnitOptions;
import org.gradle.api.tasks.testing.junitplatform.JUnitPlatformOptions;
import org.gradle.api.tasks.testing.testng.TestNGOptions;

/** Everything in a test task that decides which tests it runs. */
final class TestFilters {

  private final Map<String, String> filters = new TreeMap<>();

  private TestFilters() {}

  static Map<String, String> of(Test test) {
    TestFilters found = new TestFilters();
    found.add("includes", test.getIncludes());
    found.add("excludes", test.getExcludes());
    found.add("includeTestsMatching", test.getFilter().getIncludePatterns());
    found.add("excludeTestsMatching", test.getFilter().getExcludePatterns());
    found.addFramework(test.getOptions());
    return found.filters;
  }

  /**
   * Whether {@code --tests} or an IDE picks tests for this task. No getter shows an IDE's choice,
   * but it is among the task's inputs.
   */
  static boolean namesTests(Test test) {
    Object patterns = test.getInputs().getProperties().get("filter.commandLineIncludePatterns");
    return patterns instanceof Collection && !((Collection<?>) patterns).isEmpty();
  }

  /** The class files that its includes and excludes leave out. A closure shows only this way. */
  static Set<String> unsearchedFiles(Test test) {
    Set<String> files = classFiles(test.getTestClassesDirs().getAsFileTree());
    files.removeAll(classFiles(test.getCandidateClassFiles()));
    return files;
  }

  private static Set<String> classFiles(FileTree tree) {
    Set<String> paths = new TreeSet<>();
    tree.visit(
        file -> {
          if (file.getName().endsWith(".class")) {
            paths.add(file.getPath());
          }
        });
    return paths;
  }

  /** Whether TestNG's suites name the classes. Gradle runs them only if it finds one itself. */
  static boolean hasSuites(Test test) {
    return of(test).containsKey("suites");
  }

  private void addFramework(TestFrameworkOptions options) {
    if (options instanceof JUnitPlatformOptions) {
      JUnitPlatformOptions platform = (JUnitPlatformOptions) options;
      add("includeTags", platform.getIncludeTags());
      add("excludeTags", platform.getExcludeTags());
      add("includeEngines", platform.getIncludeEngines());
      add("excludeEngines", platform.getExcludeEngines());
    } else if (options instanceof JUnitOptions) {
      add("includeCategories", ((JUnitOptions) options).getIncludeCategories());
      add("excludeCategories", ((JUnitOptions) options).getExcludeCategories());
    } else if (options instanceof TestNGOptions) {
      TestNGOptions testng = (TestNGOptions) options;
      add("includeGroups", testng.getIncludeGroups());
      add("excludeGroups", testng.getExcludeGroups());
      Set<String> suites = new TreeSet<>();
      testng.getSuiteXmlFiles().forEach(file -> suites.add(file.getName() + "@" + digest(file)));
      if (testng.getSuiteXmlWriter() != null) {
        suites.add("suiteXmlBuilder@" + digest(testng.getSuiteXmlWriter().toString()));
      }
      add("suites", suites);
    }
  }

  private void add(String name, Set<String> values) {
    if (!values.isEmpty()) {
      filters.put(name, String.join(",", new TreeSet<>(values)));
    }
  }

  private static String digest(File file) {
    try {
      return digest(new String(Files.readAllBytes(file.toPath()), StandardCharsets.UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException("tsr cannot read the TestNG suite " + file, e);
    }
  }

  private static String digest(String text) {
    return Integer.toHexString(text.replace("\r", "").hashCode());
  }
}
