package dev.tsr.it.safety;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tsr.it.harness.Installed;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/**
 * Edits some tests of a built module harmlessly, one at a time, and expects each build to fail in
 * the same tests as a full run. It runs only when it is named. Beside the properties of {@link
 * AnyModuleCheck} it takes {@code it.safety.tests}, their ids with commas, and {@code
 * it.safety.reversed}, which runs the classes from Z to A.
 */
class OrderDependentCheck {
  private static final String AFFECTED = "mode=affected";

  @Test
  void anEditOfOneTestEndsAsAFullRunDoes() {
    Checkout checkout =
        Modules.built(
            Installed.path("it.safety.module").toAbsolutePath(),
            System.getProperty("it.safety.classPath"));
    Builds builds = new Builds(checkout);
    Outcome full = builds.withoutTsr();
    assertThat(builds.test(AFFECTED).failed()).isEqualTo(full.failed());
    List<String> wrong = new ArrayList<>();
    for (String id : System.getProperty("it.safety.tests").split(",")) {
      checkout.apply(Faults.harmless(checkout.output("test"), id));
      Outcome edited = builds.test(AFFECTED, "readOnly=true");
      checkout.undo();
      assertThat(edited.ran()).contains(id);
      System.out.printf(
          "%s %s among all; ran %d of %d, in %d runs%n",
          id,
          full.failed().contains(id) ? "fails" : "passes",
          edited.ran().size(),
          full.ran().size(),
          builds.runs);
      if (!edited.failed().equals(full.failed())) {
        wrong.add(id + ": " + edited.failed() + ", not " + full.failed() + "\n" + builds.said());
      }
    }
    assertThat(wrong).isEmpty();
  }
}
