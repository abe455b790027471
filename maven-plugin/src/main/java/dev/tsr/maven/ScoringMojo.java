package dev.tsr.maven;

import org.apache.maven.plugins.annotations.Parameter;

/** The settings that {@code assess} and {@code report} share. */
abstract class ScoringMojo extends TsrMojo {
  /**
   * The weights of the score: real-world (the default), dimension, time, mutation or total, or a
   * file of pairwise judgements.
   */
  @Parameter(property = "tsr.scenario")
  private String scenario;

  /** The percentage of its coverage that a suite may lose. The default is 1. */
  @Parameter(property = "tsr.maxCoverageLoss")
  private String maxCoverageLoss;

  /** The percentage of its killed mutants that a suite may lose. The default is 2. */
  @Parameter(property = "tsr.maxFaultLoss")
  private String maxFaultLoss;
}
