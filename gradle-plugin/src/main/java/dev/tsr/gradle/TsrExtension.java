package dev.tsr.gradle;

import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.provider.ListProperty;
import org.gradle.api.provider.Property;

/**
 * The {@code tsr} block. What is unset takes the engine's default, and {@code -Ptsr.NAME}, {@code
 * TSR_NAME} and {@code gradle.properties} override what is set. {@code cargo xtask settings} writes
 * its body.
 */
public interface TsrExtension {
  /**
   * How tests are chosen: balanced (the default), budget, cluster, greedy, hgs, delayed-greedy,
   * two-optimal, optimal or prioritize, with keys as in budget:time=25%.
   */
  Property<String> getStrategy();

  /**
   * With the default strategy, the time spent on keeping the quickest dropped tests, and the least
   * saving for which a module is trimmed. The default is 1s, and 0 drops all that it can.
   */
  Property<String> getMinSaving();

  /** What a requirement is: probe (the default; line for cluster), line or method. */
  Property<String> getGranularity();

  /**
   * Test executions or tasks that tsr handles besides the default one. The word failsafe stands for
   * all of Failsafe's. If none is named, affected and quick handle all.
   */
  ListProperty<String> getExecutions();

  /**
   * What an ordinary build does: trim (the default), affected, quick, full, record, shadow or rest.
   */
  Property<String> getMode();

  /**
   * Whether all tests run, and tsr reports what the mode would have saved and missed. The default
   * is false.
   */
  Property<Boolean> getShadow();

  /** Whether skipped tests appear in a JUnit XML report, with the reason. The default is false. */
  Property<Boolean> getReportSkipped();

  /** Tests that always run: ids with * wildcards, class names, or tag:NAME. */
  ListProperty<String> getKeep();

  /** Whether changed code gets its tests back. The default is true. */
  Property<Boolean> getGuard();

  /**
   * Globs of resources, and group:artifact patterns, whose changes bring no test back, besides
   * build-info.properties and git.properties in any folder.
   */
  ListProperty<String> getIgnore();

  /** What tsr cannot see: globs of files, and env:NAME. A change to one runs all tests. */
  ListProperty<String> getInputs();

  /** Tests, as in keep, that may be skipped although they reach outside the JVM. */
  ListProperty<String> getHermetic();

  /**
   * The longest that a test is skipped for after it has passed, such as 12h, or never. The default
   * is 7d.
   */
  Property<String> getMaxAge();

  /** Whether the ledger is used without being written. The default is false. */
  Property<Boolean> getReadOnly();

  /** Whether a selection trims without having been verified. The default is false. */
  Property<Boolean> getSkipVerify();

  /** One folder for the files of all modules, instead of .tsr in each. */
  DirectoryProperty getDir();

  /** This node's share of the test classes, such as 2/4. */
  Property<String> getShard();

  /** The file that the plan goal writes, by which shards take their test classes. */
  Property<String> getPlan();

  /** Whether tsr does nothing at all. The default is false. */
  Property<Boolean> getSkip();

  /**
   * The weights of the score: real-world (the default), dimension, time, mutation or total, or a
   * file of pairwise judgements.
   */
  Property<String> getScenario();

  /** The percentage of its coverage that a suite may lose. The default is 1. */
  Property<Number> getMaxCoverageLoss();

  /** The percentage of its killed mutants that a suite may lose. The default is 2. */
  Property<Number> getMaxFaultLoss();

  /** The strategies to compare, in place of the default set. */
  ListProperty<String> getStrategies();

  /** Outside reducers to compare: evosuite, kanonizo, randoop, testler, or .toml files. */
  ListProperty<String> getAdapters();

  /** The classes to mutate, with * wildcards. The default is all of the module's. */
  ListProperty<String> getMutate();

  /** How many mutants to draw. The default is all. */
  Property<Number> getSample();

  /** The seed of the sample and of outside reducers. The default is 0. */
  Property<Number> getSeed();

  /** How many mutants run at once. The default is 1. */
  Property<Number> getThreads();

  /** How many shards the plan is for. */
  Property<Number> getShards();

  /** How many of the last commits are replayed. The default is 20. */
  Property<Number> getCommits();
}
