package dev.tsr.gradle;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.gradle.api.services.BuildService;
import org.gradle.api.services.BuildServiceParameters;

/**
 * Gathers one goal's outcomes from all projects, and has them summed up when the build ends.
 * Projects may each load the plugin anew, so they reach this only through the JDK's types.
 */
public abstract class SummaryService
    implements BuildService<BuildServiceParameters.None>,
        BiConsumer<String, Consumer<List<String>>>,
        AutoCloseable {
  private final List<String> outcomes = new ArrayList<>();
  private Consumer<List<String>> summary;

  /** For Gradle, which makes the one instance. */
  public SummaryService() {}

  /** Takes an outcome, or the code that prints the summary. The other is null. */
  @Override
  public synchronized void accept(String outcome, Consumer<List<String>> printer) {
    if (outcome == null) {
      summary = printer;
    } else {
      outcomes.add(outcome);
    }
  }

  @Override
  public synchronized void close() {
    if (summary != null) {
      outcomes.sort(null);
      summary.accept(outcomes);
    }
  }
}
