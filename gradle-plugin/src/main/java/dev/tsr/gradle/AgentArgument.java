package dev.tsr.gradle;

import java.util.Collections;
import java.util.List;
import org.gradle.api.tasks.testing.Test;
import org.gradle.process.CommandLineArgumentProvider;

/** The test JVM's argument for the agent. It is empty until the task starts, and so is no input. */
final class AgentArgument implements CommandLineArgumentProvider {
  private String argument;

  /** Last in the list, so that the user's own JaCoCo agent starts first. */
  void addTo(Test test) {
    List<CommandLineArgumentProvider> providers = test.getJvmArgumentProviders();
    if (!providers.contains(this)) {
      providers.add(this);
    }
  }

  void set(String jvmArgument) {
    argument = jvmArgument;
  }

  @Override
  public Iterable<String> asArguments() {
    return argument == null ? Collections.emptyList() : Collections.singletonList(argument);
  }
}
