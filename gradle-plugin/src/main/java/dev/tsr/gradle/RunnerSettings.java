package dev.tsr.gradle;

import java.util.Map;
import java.util.TreeMap;
import org.gradle.api.tasks.testing.Test;
import org.gradle.api.tasks.testing.TestFrameworkOptions;
import org.gradle.api.tasks.testing.junitplatform.JUnitPlatformOptions;
import org.gradle.api.tasks.testing.testng.TestNGOptions;

/** The settings of a test task that can change an outcome, besides its JVM and its filters. */
final class RunnerSettings {
  private RunnerSettings() {}

  static Map<String, String> of(Test test) {
    Map<String, String> settings = new TreeMap<>();
    settings.put("forkEvery", String.valueOf(test.getForkEvery()));
    settings.put("inferModulePath", test.getModularity().getInferModulePath().get().toString());
    settings.put("scanForTestClasses", String.valueOf(test.isScanForTestClasses()));
    // Its getter is newer than the oldest Gradle that tsr supports.
    if (Boolean.TRUE.equals(test.getInputs().getProperties().get("dryRun"))) {
      settings.put("dryRun", "true");
    }
    TestFrameworkOptions options = test.getOptions();
    if (options instanceof TestNGOptions) {
      TestNGOptions testng = (TestNGOptions) options;
      settings.put("framework", "testng");
      settings.put("configFailurePolicy", String.valueOf(testng.getConfigFailurePolicy()));
      settings.put("groupByInstances", String.valueOf(testng.getGroupByInstances()));
      settings.put("listeners", String.join(",", testng.getListeners()));
      settings.put("parallel", String.valueOf(testng.getParallel()));
      settings.put("preserveOrder", String.valueOf(testng.getPreserveOrder()));
      settings.put("threadCount", String.valueOf(testng.getThreadCount()));
    } else {
      settings.put("framework", options instanceof JUnitPlatformOptions ? "platform" : "junit");
    }
    return settings;
  }
}
