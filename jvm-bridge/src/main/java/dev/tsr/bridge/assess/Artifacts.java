package dev.tsr.bridge.assess;

import java.util.Collections;
import java.util.List;

/**
 * What a plugin resolves for PIT, as {@code group:artifact:version}. Each list is resolved by
 * itself, with its dependencies, and apart from the user's own.
 */
public final class Artifacts {
  private List<String> pit;
  private List<String> engines;

  private Artifacts() {}

  /** PIT itself. */
  public List<String> pit() {
    return Collections.unmodifiableList(pit);
  }

  /** What the tests' class path lacks to run under PIT. It may be empty. */
  public List<String> engines() {
    return Collections.unmodifiableList(engines);
  }
}
