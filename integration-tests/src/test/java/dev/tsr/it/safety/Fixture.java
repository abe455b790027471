package dev.tsr.it.safety;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;

/** The checks on a fixture project: quick, unless {@code it.safety.count} asks for more edits. */
final class Fixture {
  private static final int COUNT = Integer.getInteger("it.safety.count", 0);

  /** A real build takes as long as a dozen edits. */
  private static final int EDITS_PER_BUILD = 25;

  private Fixture() {}

  /** Makes the breaking edits with the main code in a jar, as those of a library's next release. */
  static void checkAsLibrary(String name, int faults) {
    Checkout checkout = Modules.fixture(name);
    Catalogue catalogue = new Catalogue(checkout);
    Faults all = new Faults(List.of(checkout.output("main")));
    checkout.isMainALibrary = true;
    try (Bench bench = new Bench(checkout, checkout::copyResources)) {
      assertThat(bench.broken()).as("see " + checkout.scratch).isEmpty();

      catalogue.with(Edit.Effect.BREAKS).forEach(bench::check);
      bench.some(all.throwing, COUNT > 0 ? Integer.MAX_VALUE : faults).forEach(bench::check);
      bench.some(all.subtle, Math.max(COUNT, faults)).forEach(bench::check);
      assertThat(bench.tally.problems).isEmpty();
    }
  }

  /**
   * @param faults how many methods the quick form breaks
   * @param always the tests that a rerun runs
   */
  static void check(String name, int faults, String... always) {
    check(Modules.fixture(name), faults, always);
  }

  /** The same for a container that is built from the class path, and not from any loader. */
  static void checkInNewJvms(String name, int faults) {
    Checkout checkout = Modules.fixture(name);
    checkout.needsNewJvm = true;
    check(checkout, faults);
  }

  private static void check(Checkout checkout, int faults, String... always) {
    Catalogue catalogue = new Catalogue(checkout);
    List<Edit> breaking = catalogue.with(Edit.Effect.BREAKS);
    List<Edit> harmless = catalogue.with(Edit.Effect.HARMLESS);
    Faults all = new Faults(List.of(checkout.output("main"), checkout.output("test")));
    try (Bench bench = new Bench(checkout, checkout::copyResources)) {
      assertThat(bench.broken()).as("see " + checkout.scratch).isEmpty();
      assertThat(bench.always).containsExactlyInAnyOrder(always);
      harmless.forEach(bench::checkPrecision);
      breaking.forEach(bench::check);
      bench.some(all.throwing, COUNT > 0 ? Integer.MAX_VALUE : faults).forEach(bench::check);

      List<Edit> subtle = bench.some(all.subtle, Integer.MAX_VALUE);
      int next = 0;
      do {
        // A real build goes by the real date.
        bench.drift(bench.any(harmless.stream().filter(it -> !it.kind().equals("date")).toList()));
        bench.drift(bench.any(breaking));
        for (int edits = COUNT > 0 ? EDITS_PER_BUILD : 4; edits > 0; edits--) {
          bench.check(edits % 4 == 0 ? bench.any(breaking) : subtle.get(next++ % subtle.size()));
        }
        bench.revert();
      } while (bench.tally.breaking() < COUNT);
      assertThat(bench.tally.problems).isEmpty();
    }
  }
}
