package dev.tsr.bridge;

import java.util.Optional;

/** The engine's answer: a test run to make, or none. */
public final class Step {
  static final Step NOTHING = new Step(null, null);

  private final Run run;
  private final String outcome;

  Step(Run run, String outcome) {
    this.run = run;
    this.outcome = outcome;
  }

  /** Empty when a goal is done, or when an ordinary build runs its tests untouched. */
  public Optional<Run> run() {
    return Optional.ofNullable(run);
  }

  /** The execution's part of {@link Steps#summarize}, as opaque text. */
  public Optional<String> outcome() {
    return Optional.ofNullable(outcome);
  }
}
