package dev.tsr.it.frameworks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tsr.it.harness.BuildTool;
import dev.tsr.it.harness.EachTool;
import dev.tsr.it.harness.Exhaustive;
import dev.tsr.it.harness.Maven;
import org.junit.jupiter.api.Test;

/** Tests that are not written in Java. */
@Exhaustive
class OtherLanguagesTest {
  @EachTool
  void kotlinNamesSurviveTheSelection(BuildTool tool) {
    Example.KOTLIN.trimmed(tool);
  }

  @Test
  void kotlinNamesSurviveTheSelectorFile() {
    Example.KOTLIN
        .reduced(Maven.current())
        .test("withoutTsr=true", "surefire.excludesFile=.tsr/surefire-excludes.txt")
        .ranExactly(Example.KOTLIN.kept);
  }

  @EachTool
  void spockFeaturesAreDroppedByNameAndStepwiseOnesStayTogether(BuildTool tool) {
    // Surefire's reports name a specification without its package.
    assertThat(Example.SPOCK.reduced(tool).test().ran())
        .map(id -> id.startsWith("shapes.") ? id : "shapes." + id)
        .containsExactlyInAnyOrderElementsOf(Example.SPOCK.kept);
  }

  @EachTool
  void cucumberScenariosAlwaysRunAndStandInForOtherTests(BuildTool tool) {
    // Reports name scenarios in each tool's own way.
    assertThat(Example.CUCUMBER.reduced(tool).test().invocations())
        .hasSameSizeAs(Example.CUCUMBER.kept)
        .contains("basket.BasketTest#eats")
        .doesNotContainAnyElementsOf(Example.CUCUMBER.dropped);
  }
}
