package dev.tsr.it.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** A finished build. Its assertions show the command and all of its output when they fail. */
public final class Build {
  private final int exitCode;
  private final String output;
  private final String transcript;
  private final List<TestReports.Case> cases;

  Build(int exitCode, String output, String transcript, List<TestReports.Case> cases) {
    this.exitCode = exitCode;
    this.output = output;
    this.transcript = transcript;
    this.cases = cases;
  }

  public String output() {
    return output;
  }

  /** The ids of the tests that ran, in any module. */
  public Set<String> ran() {
    return new TreeSet<>(invocations());
  }

  /** An id for each time that a test ran. */
  public List<String> invocations() {
    return cases.stream().map(TestReports.Case::id).sorted().toList();
  }

  public Set<String> failed() {
    return cases.stream()
        .filter(TestReports.Case::failed)
        .map(TestReports.Case::id)
        .collect(Collectors.toCollection(TreeSet::new));
  }

  public Build passes() {
    assertThat(exitCode).as(() -> transcript).isZero();
    return this;
  }

  public Build fails() {
    assertThat(exitCode).as(() -> transcript).isNotZero();
    return this;
  }

  public Build says(String... texts) {
    for (String text : texts) {
      assertThat(output.contains(text)).as(() -> "no \"" + text + "\" in " + transcript).isTrue();
    }
    return this;
  }

  public Build doesNotSay(String text) {
    assertThat(output.contains(text)).as(() -> "\"" + text + "\" in " + transcript).isFalse();
    return this;
  }

  /** Expects these tests to have run, and no others. */
  public Build ranExactly(Collection<String> ids, String... more) {
    Set<String> expected = new TreeSet<>(ids);
    expected.addAll(List.of(more));
    assertThat(ran()).as(() -> transcript).containsExactlyInAnyOrderElementsOf(expected);
    return this;
  }

  /** For tsr's own goals, after which Maven has its count of tests but no XML report. */
  public Build ranAsManyAs(Collection<String> ids) {
    return cases.isEmpty() ? says("Tests run: " + ids.size() + ",") : ranExactly(ids);
  }

  /** Expects the build to have failed, in these tests and no others. */
  public Build failsIn(String... ids) {
    assertThat(failed()).as(() -> transcript).containsExactlyInAnyOrder(ids);
    return fails();
  }
}
