package dev.tsr.gradle;

import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.provider.ListProperty;
import org.gradle.api.provider.Property;

/**
 * The {@code tsr} block. What is unset takes the engine's default, and {@code -Ptsr.NAME}, {@code
 * TSR_NAME} and {@code gradle.properties} override what is set.
 */
public interface TsrExtension {
  /** How tests are chosen, such as {@code balanced} or {@code budget:time=90s}. */
  Property<String> getStrategy();

  /** What must stay covered: each {@code probe}, {@code line} or {@code method}. */
  Property<String> getGranularity();

  /** The test tasks besides {@code test} that are recorded and trimmed. */
  ListProperty<String> getExecutions();

  /** {@code trim}, {@code full}, {@code record}, {@code shadow} or {@code rest}. */
  Property<String> getMode();

  /** Tests that always run: ids with {@code *} wildcards, class names, or {@code tag:NAME}. */
  ListProperty<String> getKeep();

  /** Whether changed code gets its tests back. */
  Property<Boolean> getGuard();

  /** Resource globs and {@code group:artifact} patterns whose changes the guard ignores. */
  ListProperty<String> getIgnore();

  /** Whether {@code tsrReduce} leaves out the run that checks its choice. */
  Property<Boolean> getSkipVerify();

  /** One folder for the files of all projects, in place of each one's {@code .tsr}. */
  DirectoryProperty getDir();

  /** This node's share of the test classes, such as {@code 2/4}. */
  Property<String> getShard();

  /** The weights that score strategies: a scenario's name, or a file. */
  Property<String> getScenario();

  /** The percentage of coverage that a recommended strategy may lose. */
  Property<Number> getMaxCoverageLoss();

  /** The percentage of killed mutants that a recommended strategy may lose. */
  Property<Number> getMaxFaultLoss();

  /** The strategies that {@code tsrAssess} compares. */
  ListProperty<String> getStrategies();

  /** The outside reducers that {@code tsrAssess} compares too. */
  ListProperty<String> getAdapters();

  /** Patterns of the classes to mutate. */
  ListProperty<String> getMutate();

  /** How many mutants to draw. */
  Property<Number> getSample();

  /** The seed of that draw. */
  Property<Number> getSeed();

  /** How many JVMs test mutants at once. */
  Property<Number> getThreads();

  /** Whether tsr does nothing at all. */
  Property<Boolean> getSkip();
}
