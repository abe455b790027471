package dev.tsr.gradle;

import dev.tsr.bridge.Steps;
import java.util.List;
import java.util.stream.Collectors;
import org.gradle.api.provider.ListProperty;
import org.gradle.api.provider.Property;
import org.gradle.api.provider.ValueSource;
import org.gradle.api.provider.ValueSourceParameters;

/**
 * The names of the test tasks that are recorded and trimmed. The task graph depends on them, and a
 * value source is how the configuration cache learns that without tracking how the engine loads.
 */
public abstract class IncludedTests implements ValueSource<List<String>, IncludedTests.Parameters> {
  /** A project, and all of its test tasks. */
  public interface Parameters extends ValueSourceParameters {
    Property<ProjectFacts> getFacts();

    ListProperty<String> getTasks();
  }

  /** For Gradle, which makes the instance. */
  public IncludedTests() {}

  @Override
  public List<String> obtain() {
    Steps steps = new Steps(new GradleLog());
    ProjectFacts facts = getParameters().getFacts().get();
    return getParameters().getTasks().get().stream()
        .filter(task -> steps.includes(facts.describe(task)))
        .collect(Collectors.toList());
  }
}
