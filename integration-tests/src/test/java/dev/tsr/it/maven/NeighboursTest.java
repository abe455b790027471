package dev.tsr.it.maven;

import static dev.tsr.it.Shop.ALL;
import static dev.tsr.it.Shop.KEPT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tsr.it.Shop;
import dev.tsr.it.harness.Build;
import dev.tsr.it.harness.Exhaustive;
import dev.tsr.it.harness.Maven;
import dev.tsr.it.harness.Project;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Other plugins that judge a build must judge it the same with tsr in it. */
class NeighboursTest {
  private static String jacoco(String configuration) {
    return Pom.plugin(
        "org.jacoco:jacoco-maven-plugin",
        Pom.executing("prepare-agent", "report", "check")
            + Pom.configuration(
                configuration
                    + """
        <rules><rule><limits>
          <limit><counter>BRANCH</counter><value>MISSEDCOUNT</value><maximum>0</maximum></limit>
        </limits></rule></rules>
        """));
  }

  @Exhaustive
  @Test
  void jacocoReportsTheSameTotalsWhenFullRecordedAndTrimmedAndAFailedGateNamesTheFullRun() {
    Project shop = Pom.withPlugins(Shop.fresh(Maven.current()), jacoco("<append>false</append>"));
    String totals = "target/site/jacoco/jacoco.csv";
    shop.run("verify", "tsr.skip=true").passes();
    String full = shop.read(totals);

    shop.run("verify", "tsr.mode=record").passes().ranExactly(ALL);
    assertThat(shop.read(totals)).isEqualTo(full);
    shop.reduce();
    shop.run("verify").passes().ranExactly(KEPT).says("All coverage checks have been met");
    assertThat(shop.read(totals)).isEqualTo(full);

    shop.edit("src/main/java/shop/Label.java", "return ", "return name == null ? \"\" : ");
    shop.run("verify").fails().says("Coverage checks have not been met").doesNotSay("trimmed run");

    // Committed records hold no coverage.
    shop.delete(".tsr/cache");
    Build gated = shop.run("verify").fails().says("Coverage checks have not been met");
    assertThat(gated.output()).containsPattern("(?s)Rule violated.*-Dtsr\\.mode=full");
  }

  @Exhaustive
  @Test
  void aChangeToAClassThatJacocoExcludesBringsItsUsersBack() {
    Project shop =
        Pom.withPlugins(
            Shop.fresh(Maven.current()),
            jacoco("<excludes><exclude>shop/Counted*</exclude></excludes>"));
    shop.reduce("tsr.skipVerify=true");
    shop.edit("src/main/java/shop/Counted.java", "protected int", "protected long");
    shop.test().ranExactly(KEPT, Shop.LAST_ITEM).says("1 back for ");
  }

  /** RAT 0.16 reads the files. 0.17 lists a hidden folder and passes over it. */
  @Exhaustive
  @ParameterizedTest(name = "RAT {0}")
  @CsvSource({"0.16.1, .tsr/selection.json .tsr/surefire-excludes.txt", "0.17, /.tsr"})
  void licenceChecksAndTheEnforcerPassWithTheStoredFilesPresent(String rat, String seen) {
    Project shop =
        Pom.withPlugins(
            Shop.reduced(Maven.current()),
            Pom.plugin(
                "org.apache.rat:apache-rat-plugin:" + rat,
                Pom.executing("check")
                    + Pom.configuration(
                        "<excludes><exclude>src/**</exclude><exclude>pom.xml</exclude><exclude>*.gradle*</exclude></excludes>")),
            Pom.plugin(
                "org.apache.maven.plugins:maven-enforcer-plugin:3.6.2",
                Pom.executing("enforce")
                    + Pom.configuration(
                        "<rules><dependencyConvergence/><requireReleaseDeps/><requireUpperBoundDeps/></rules>")));
    // RAT 0.17 insists on finding a licence.
    shop.write("licensed.txt", "SPDX-License-Identifier: Apache-2.0");
    shop.run("verify").passes().ranExactly(KEPT).says("DependencyConvergence passed");
    assertThat(shop.read("target/rat.txt")).contains(seen.split(" "));
  }
}
