package dev.tsr.it.safety;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tsr.it.Shop;
import dev.tsr.it.harness.Exhaustive;
import dev.tsr.it.harness.Goal;
import dev.tsr.it.harness.Maven;
import dev.tsr.it.harness.Project;
import dev.tsr.it.maven.Pom;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What only a real build shows. */
class MavenSafetyTest {
  private static final String AFFECTED = "tsr.mode=affected";
  private static final String NEW = dependency("org.hamcrest", "hamcrest", "2.2");
  private static final String OLD = dependency("org.hamcrest", "hamcrest-core", "1.3");

  private static String dependency(String group, String artifact, String version) {
    return "<dependency><groupId>%s</groupId><artifactId>%s</artifactId><version>%s</version></dependency>"
        .formatted(group, artifact, version);
  }

  /** A reduced shop with these jars, in which only a dropped test checks a condition. */
  private static Project shopThatNeeds(String condition, String dependencies) {
    Project shop = Shop.fresh(Maven.current());
    shop.edit("pom.xml", "<dependencies>", "<dependencies>" + dependencies);
    shop.edit(
        "src/test/java/shop/PriceTest.java",
        "void roundsHalfUp() throws InterruptedException {",
        "void roundsHalfUp() throws Exception { assertEquals(true, " + condition + ");");
    shop.reduce();
    assertThat(shop.selection().dropped()).contains(Shop.ROUNDING);
    return shop;
  }

  /** A failure runs again anyway, so each mode gets a checkout of its own. */
  private static void failsInEachMode(Project shop) {
    Project committed = shop.checkOut("shop");
    committed.delete(".tsr/cache");
    committed.run(Goal.TEST).failsIn(Shop.ROUNDING);
    shop.run(Goal.TEST, AFFECTED).failsIn(Shop.ROUNDING);
  }

  @Test
  void aJarThatMovesAheadOfAnotherIsSeen() {
    Project shop =
        shopThatNeeds(
            "org.hamcrest.Matcher.class.getProtectionDomain().getCodeSource().getLocation().getPath().contains(\"2.2\")",
            NEW + OLD);
    shop.edit("pom.xml", NEW + OLD, OLD + NEW);
    failsInEachMode(shop);
  }

  @Exhaustive
  @Test
  void aDependencyThatSurefireAddsIsSeen() {
    Project shop =
        shopThatNeeds("getClass().getResource(\"/org/hamcrest/Matcher.class\") == null", "");
    String added = NEW.replace("dependency>", "additionalClasspathDependency>");
    failsInEachMode(
        Pom.withPlugins(
            shop,
            Pom.surefire(
                "<additionalClasspathDependencies>"
                    + added
                    + "</additionalClasspathDependencies>")));
  }

  @Exhaustive
  @ParameterizedTest
  @ValueSource(
      strings = {
        "<classpathDependencyExcludes><exclude>org.hamcrest:hamcrest</exclude></classpathDependencyExcludes>",
        "<classpathDependencyScopeExclude>compile</classpathDependencyScopeExclude>"
      })
  void aDependencyThatSurefireTakesAwayIsSeen(String configuration) {
    Project shop = shopThatNeeds("Class.forName(\"org.hamcrest.Matcher\") != null", NEW);
    failsInEachMode(Pom.withPlugins(shop, Pom.surefire(configuration)));
  }

  @Exhaustive
  @Test
  void aBumpOfABuildPluginRunsNothing() {
    Project shop = Shop.reduced(Maven.current());
    shop.test(AFFECTED);
    Pom.withPlugins(shop, Pom.plugin("org.apache.maven.plugins:maven-compiler-plugin:3.13.0", ""));
    shop.test(AFFECTED).says("3.13.0:compile").ranExactly(Set.of());
    shop.test().ranExactly(Shop.KEPT);
  }

  @Test
  @Exhaustive
  void anEditedStandInBringsBackTheTestThatItStoodFor() {
    Project shop = Shop.reduced(Maven.current());
    shop.edit(
        "src/test/java/shop/PriceTest.java",
        "void addsTaxUnlessFree() {",
        "void addsTaxUnlessFree() { if (Math.abs(1) > 0) { return; }");
    shop.test().ranExactly(Shop.KEPT, Shop.ROUNDING);
  }

  @Exhaustive
  @Test
  void theTestsOfAWovenClassAreKeptAndItsAdviceIsAnInput() {
    Project shop = Shop.fresh(Maven.current());
    shop.edit(
        "pom.xml",
        "<dependencies>",
        "<dependencies>" + dependency("org.aspectj", "aspectjweaver", "1.9.24"));
    String weaver =
        "${settings.localRepository}/org/aspectj/aspectjweaver/1.9.24/aspectjweaver-1.9.24.jar";
    Pom.withPlugins(shop, Pom.surefire("<argLine>-javaagent:" + weaver + "</argLine>"));
    shop.write(
        "src/main/resources/META-INF/aop.xml",
        """
        <aspectj>
          <aspects><aspect name="shop.Fee"/></aspects>
          <weaver><include within="shop.Price"/><include within="shop.Fee"/></weaver>
        </aspectj>
        """);
    shop.write(
        "src/main/java/shop/Fee.java",
        """
        package shop;

        @org.aspectj.lang.annotation.Aspect
        public class Fee {
          @org.aspectj.lang.annotation.Around("execution(int shop.Price.gross(..))")
          public Object add(org.aspectj.lang.ProceedingJoinPoint call) throws Throwable {
            return call.proceed();
          }
        }
        """);
    shop.reduce();
    assertThat(shop.selection().reason(Shop.ROUNDING)).contains("another agent rewrote");
    assertThat(shop.selection().dropped()).containsExactly(Shop.LAST_ITEM);

    shop.test(AFFECTED).ranExactly(Set.of());
    Project rounding = shop.checkOut("shop");
    Shop.breakRounding(rounding);
    rounding.run(Goal.TEST, AFFECTED).failsIn(Shop.ROUNDING);
    shop.edit("src/main/java/shop/Fee.java", "call.proceed()", "(int) call.proceed() + 1");
    shop.run(Goal.TEST, AFFECTED).failsIn(Shop.ROUNDING, "shop.PriceTest#addsTaxUnlessFree");
  }
}
