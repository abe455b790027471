package dev.tsr.it.safety;

import java.util.List;
import java.util.Set;

/** Runs all tests without tsr, in a warm JVM that loads the project's classes anew each time. */
final class Oracle implements AutoCloseable {
  /** Libraries keep old loaders alive. */
  private static final int RUNS_PER_JVM = 150;

  private final Checkout checkout;
  private final Builds builds;
  private final Setup setup;

  /** The tests that fail here on unedited code. */
  private final Set<String> misfits;

  private TestJvm jvm;
  private int runs;

  Oracle(Checkout checkout, Builds builds) {
    this.checkout = checkout;
    this.builds = builds;
    setup = checkout.setup();
    misfits = checkout.needsNewJvm ? Set.of() : warm().failed();
  }

  /** A library's cache may hide a failure here, so it only says where to look. */
  Outcome run() {
    if (checkout.needsNewJvm || !checkout.setup().startsJvmAs(setup)) {
      return builds.withoutTsr();
    }
    Outcome outcome = warm();
    outcome.failed().removeAll(misfits);
    return outcome;
  }

  private Outcome warm() {
    if (jvm == null) {
      jvm = new TestJvm(checkout, checkout.libraries(), List.of());
    }
    Outcome outcome = jvm.run(checkout.editable(), checkout.testClasses(), builds.patience);
    if (!outcome.ended() || ++runs % RUNS_PER_JVM == 0) {
      close();
    }
    return outcome;
  }

  @Override
  public void close() {
    if (jvm != null) {
      jvm.close();
      jvm = null;
    }
  }
}
