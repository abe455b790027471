package dev.tsr.gradle;

import java.util.Arrays;
import java.util.Set;
import java.util.TreeSet;
import org.gradle.api.GradleException;
import org.gradle.api.provider.Property;
import org.gradle.api.tasks.testing.Test;
import org.gradle.util.GradleVersion;

/**
 * Gradle objects to a run without tests, which is right unless tsr left them out.
 *
 * <p>From Gradle 9 on, a task's properties must not change while it runs. So there the objection is
 * switched off beforehand, and raised here instead. Earlier releases have no such switch, but pass
 * if the task has a filter, and one that matches nothing can be added after the tests.
 */
final class EmptyRun {
  private static final String NO_TEST = "dev.tsr.NoTest";
  private static final String SWITCH = "failOnNoDiscoveredTests";
  private static final boolean HAS_SWITCH =
      GradleVersion.current().getBaseVersion().compareTo(GradleVersion.version("9.0")) >= 0;

  private boolean failsIfNoneMatches;
  private boolean failsIfNoneIsFound;
  private boolean allowed;

  @SuppressWarnings("unchecked")
  void plan(Test test) {
    if (HAS_SWITCH) {
      Property<Boolean> failsIfNone = (Property<Boolean>) test.property(SWITCH);
      failsIfNoneIsFound = failsIfNone.get();
      failsIfNone.set(false);
      failsIfNoneMatches = test.getFilter().isFailOnNoMatchingTests();
      test.getFilter().setFailOnNoMatchingTests(false);
    }
  }

  /** For a run that tsr has left without tests. */
  void allow(Test test) {
    allowed = true;
    if (!HAS_SWITCH) {
      test.getFilter().excludeTestsMatching(NO_TEST).setFailOnNoMatchingTests(false);
    }
  }

  /** Takes that back, before another run. */
  void restore(Test test) {
    allowed = false;
    Set<String> patterns = new TreeSet<>(test.getFilter().getExcludePatterns());
    if (patterns.remove(NO_TEST)) {
      test.getFilter().setExcludePatterns(patterns.toArray(new String[0]));
    }
  }

  /** For a run in which no test ran. Fails it if Gradle would have. */
  void judge(Test test, boolean foundClasses) {
    Set<String> filters = TestFilters.of(test).keySet();
    filters.removeAll(Arrays.asList("includes", "excludes", "suites"));
    filters.removeIf(name -> name.endsWith("Engines"));
    boolean hasPatterns = TestFilters.namesTests(test);
    hasPatterns |= filters.removeIf(name -> name.endsWith("TestsMatching"));
    if (!allowed && hasPatterns && failsIfNoneMatches) {
      throw new GradleException("No tests found for given includes: check the task's filter.");
    }
    if (!allowed && !hasPatterns && filters.isEmpty() && !foundClasses && failsIfNoneIsFound) {
      throw new GradleException(
          "The task did not discover any tests: check its framework, or switch off " + SWITCH);
    }
  }
}
