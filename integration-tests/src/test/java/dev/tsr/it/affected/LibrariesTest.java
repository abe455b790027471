package dev.tsr.it.affected;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tsr.it.Shop;
import dev.tsr.it.harness.BuildTool;
import dev.tsr.it.harness.EachTool;
import dev.tsr.it.harness.Exhaustive;
import dev.tsr.it.harness.Goal;
import dev.tsr.it.harness.Maven;
import dev.tsr.it.harness.Project;
import dev.tsr.it.maven.Pom;
import java.util.Set;
import java.util.TreeSet;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;

/** A change of the build runs the tests that it can break. */
class LibrariesTest {
  private static final String RATES =
      """
      package rates;
      public class Rates {
        public static int base;
        public static int tax() { return 19; }
        public static int idle() { return 1; }
      }
      """;

  /** It keeps the first answer that it gets, so the second test never enters the other jar. */
  private static final String QUOTES =
      """
      package quotes;
      public class Quotes {
        private static Integer kept;
        public static int of(String source) throws Exception {
          return kept != null ? kept : (kept = (Integer) Class.forName(source).getMethod("tax").invoke(null));
        }
      }
      """;

  /** The jar {@code quotes} holds one that takes {@code jdbc:quotes}, and {@code rates} another. */
  private static final String DRIVER =
      """
      package %1$s;
      import java.sql.*;
      import java.util.Properties;
      public class %2$s implements Driver {
        static { try { DriverManager.registerDriver(new %2$s()); } catch (SQLException e) { throw new Error(e); } }
        public boolean acceptsURL(String url) { return url.startsWith("jdbc:%1$s"); }
        public Connection connect(String url, Properties info) {
          Class<?>[] type = {Connection.class};
          return !acceptsURL(url) ? null : (Connection) java.lang.reflect.Proxy.newProxyInstance(
              %2$s.class.getClassLoader(), type, (self, method, arguments) -> "%1$s");
        }
        public DriverPropertyInfo[] getPropertyInfo(String url, Properties info) { return null; }
        public int getMajorVersion() { return 1; }
        public int getMinorVersion() { return 0; }
        public boolean jdbcCompliant() { return false; }
        public java.util.logging.Logger getParentLogger() { return null; }
      }
      """;

  private static final String ONE = "shop.QuoteTest#one";
  private static final String TWO = "shop.QuoteTest#two";

  @EachTool
  void aBumpRunsTheTestsThatEnterWhatChanged(BuildTool tool) {
    Project shop = withLibraries(tool);
    shop.test().ranExactly(Set.of(ONE, TWO));

    release(shop, "rates", "1.1", RATES.replace("return 1;", "return 2;"));
    Affected.ranNothing(shop.test("rates=1.1"))
        .says("rates 1.0 -> 1.1: 1 method changed; your tests enter none of the changed code");

    release(shop, "rates", "2.0", RATES.replace("19", "20"));
    shop.delete("lib/rates-1.0.jar");
    shop.delete("lib/rates-1.1.jar");
    shop.run(Goal.TEST, "rates=2.0")
        .failsIn(ONE, TWO)
        .ranExactly(Set.of(ONE, TWO))
        .says("rates 1.1 -> 2.0: your tests use 1 changed method");
    assertThat(shop.read(tool.buildFolder() + "/tsr/summary.md"))
        .contains("your tests use 1 changed method");
  }

  @Test
  @Exhaustive
  void oneTestShowsThatABumpedDriverStillOnlyDeclines() {
    String rates = DRIVER.formatted("rates", "Rates");
    Project shop = withDrivers(rates);
    String check =
        "() throws Exception { assertEquals(\"quotes\", java.sql.DriverManager.getConnection(\"jdbc:quotes:a\").getCatalog()); }";
    writeTest(shop, "QuoteTest", "@Test void one" + check + "@Test void two" + check);
    shop.test();

    releaseDriver(shop, "rates", "1.1", rates.replace("jdbc:rates", "jdbc:rates:"));
    shop.test("rates=1.1")
        .says("running 1 of")
        .says("the JDBC driver of example:rates stays unused");
    Affected.ranNothing(shop.test("rates=1.1"));

    releaseDriver(shop, "rates", "2.0", rates.replace("jdbc:rates", "jdbc:"));
    shop.run(Goal.TEST, "rates=2.0").failsIn(ONE, TWO);

    String seeks =
        "() throws Exception { Thread.sleep(200); assertEquals(\"Quotes\", java.sql.DriverManager.getDriver(\"jdbc:quotes:a\").getClass().getSimpleName()); }";
    writeTest(shop, "QuoteTest", "@Test void one" + check + "@Test void two" + seeks);
    shop.test("rates=1.1");
    String claims =
        rates
            .replace("!acceptsURL(url)", "!url.startsWith(\"jdbc:rates\")")
            .replace("return url.startsWith(\"jdbc:rates\")", "return true");
    releaseDriver(shop, "rates", "3.0", claims);
    shop.run(Goal.TEST, "rates=3.0").failsIn(TWO);
  }

  @Test
  @Exhaustive
  void theTestThatShowsThatRunsWithoutThoseThatItSharesStateWith() {
    String rates = DRIVER.formatted("rates", "Rates");
    Project shop = withDrivers(rates);
    String counts =
        "() throws Exception { java.sql.DriverManager.getConnection(\"jdbc:quotes:a\"); assertTrue(++count < 3); }";
    writeTest(
        shop, "QuoteTest", "static int count; @Test void one" + counts + "@Test void two" + counts);
    writeTest(shop, "ReadsTest", "@Test void reads() { assertTrue(QuoteTest.count < 3); }");
    shop.test();

    releaseDriver(shop, "rates", "1.1", rates.replace("jdbc:rates", "jdbc:rates:"));
    shop.test("rates=1.1").says("running 1 of").doesNotSay("run again");
    Affected.ranNothing(shop.test("rates=1.1"));
  }

  @Test
  @Exhaustive
  void theSignatureOfAReleaseIsNoInput() {
    Project shop = Affected.project("shop", Maven.current());
    Pom.withDependency(shop, "com.microsoft.sqlserver:mssql-jdbc:${signed}.jre11");
    writeTest(
        shop,
        "DriverTest",
        "@Test void finds() { assertTrue(java.sql.DriverManager.getDrivers().hasMoreElements()); }");
    shop.test("signed=13.2.1");

    shop.test("signed=13.4.0").ranExactly(Set.of("shop.DriverTest#finds"));
  }

  @Test
  @Exhaustive
  void theClassPathThatCommonsLangKeepsCountsOnlyIfCodeAsksForIt() {
    Project shop = Affected.project("shop", Maven.current());
    Pom.withDependency(shop, "org.apache.commons:commons-lang3:3.17.0");
    String asks = "@Test void asks() { assertNotNull(org.apache.commons.lang3.SystemUtils.%s); }";
    writeTest(shop, "SystemTest", asks.formatted("OS_NAME"));
    shop.test();
    Pom.withDependency(shop, "com.h2database:h2:2.3.232");
    Affected.ranNothing(shop.test());

    writeTest(shop, "SystemTest", asks.formatted("JAVA_CLASS_PATH"));
    shop.test();
    Pom.withDependency(shop, "org.hsqldb:hsqldb:2.7.4");
    shop.test().ranExactly(Set.of("shop.SystemTest#asks")).says("java.class.path");
  }

  @Test
  void whatATestSetsInALibraryReachesItsOtherUsers() {
    Project shop = withLibraries(Maven.current());
    Pom.withPlugins(shop, Pom.surefire("<runOrder>alphabetical</runOrder>"));
    writeTest(shop, "ASetsTest", "@Test void sets() { rates.Rates.base = 1; }");
    writeTest(shop, "BReadsTest", "@Test void reads() { assertTrue(rates.Rates.base < 2); }");
    shop.test();

    shop.edit("src/test/java/shop/ASetsTest.java", "= 1", "= 2");
    shop.run(Goal.TEST).failsIn("shop.BReadsTest#reads").says("the static state of example:rates");
  }

  @Test
  @Exhaustive
  void aLibraryThatKeepsTheConsoleAndLacksAnOptionalTypeLinksOnlyThoseWhoChangeIt() {
    Project shop = withLibraries(Maven.current());
    Pom.withPlugins(shop, Pom.surefire("<runOrder>alphabetical</runOrder>"));
    String more =
        "static Optional optional; public static Object log = System.out; public static int base;";
    release(
        shop, "rates", "1.0", RATES.replace("public static int base;", more) + "class Optional {}");
    shop.delete("lib/rates-1.0/classes/rates/Optional.class");
    pack(shop, "lib/rates-1.0");
    String logs = "((java.io.PrintStream) rates.Rates.log).println(1);";
    writeTest(shop, "ASetsTest", "@Test void sets() { " + logs + " }");
    writeTest(shop, "BReadsTest", "@Test void reads() { assertTrue(rates.Rates.base < 2); }");
    shop.test();

    shop.edit("src/test/java/shop/ASetsTest.java", "println(1)", "println(2)");
    shop.test().ranExactly(Set.of("shop.ASetsTest#sets"));
    shop.edit("src/test/java/shop/ASetsTest.java", "println(2)", "println(rates.Rates.base = 2)");
    shop.run(Goal.TEST).failsIn("shop.BReadsTest#reads");
  }

  @Test
  @Exhaustive
  void aTestThatHasALibraryOnlyFromAnotherIsSaidTo() {
    Project shop = withLibraries(Maven.current());
    Pom.withPlugins(shop, Pom.surefire("<runOrder>alphabetical</runOrder>"));
    writeTest(
        shop, "QuoteTest", "static int kept; @Test void keeps() { kept = rates.Rates.tax(); }");
    writeTest(shop, "ReadsTest", "@Test void reads() { assertEquals(19, QuoteTest.kept); }");
    shop.test();

    release(shop, "rates", "2.0", RATES.replace("19", "20"));
    shop.run(Goal.TEST, "rates=2.0")
        .failsIn("shop.ReadsTest#reads")
        .says("1 for the dependency example:rates, 1 for what QuoteTest.keeps leaves in");
  }

  @Test
  void newFiltersRunTheTestsThatTheyLetIn() {
    Project shop = Affected.project("shop", Maven.current());
    Pom.withPlugins(shop, Pom.surefire("<excludes><exclude>**/${left}</exclude></excludes>"));
    Set<String> first = new TreeSet<>(Shop.ALL);
    first.removeAll(Set.of(Affected.LABEL, Shop.ROUNDING));
    shop.test("left=LabelTest.java", "excludedGroups=rounding").ranExactly(first);

    shop.test("left=StockTest.java").ranExactly(Set.of(Affected.LABEL, Shop.ROUNDING));
    Affected.ranNothing(shop.test("left=StockTest.java")).says("all 3 passed");

    shop.test("left=StockTest.java", "excludedGroups=rounding").ranExactly(Set.of());
    Affected.ranNothing(shop.test("left=StockTest.java", "excludedGroups=rounding"))
        .says("all 2 passed");
  }

  @Test
  @Exhaustive
  void aNewJacocoRunsNothingAndKeepsTheCoverage() {
    Project shop = Affected.project("shop", Maven.current());
    String agent = Pom.executing("prepare-agent");
    Pom.withPlugins(shop, Pom.plugin("org.jacoco:jacoco-maven-plugin", agent));
    shop.test("jacoco:report", "jacoco.version=0.8.11");
    String whole = shop.read("target/site/jacoco/jacoco.csv");

    Project next = shop.checkOut("shop");
    Affected.ranNothing(next.test("jacoco:report"));
    assertThat(next.read("target/site/jacoco/jacoco.csv").lines())
        .containsExactlyInAnyOrderElementsOf(whole.lines().toList());
  }

  @Test
  @Exhaustive
  void aTestThatNeededJacocoToOpenTheJdkFailsWithTheNextRelease() {
    Project shop = Affected.project("shop", Maven.current());
    Pom.withPlugins(
        shop, Pom.plugin("org.jacoco:jacoco-maven-plugin", Pom.executing("prepare-agent")));
    shop.write(
        "src/test/java/shop/PryingTest.java",
        "package shop; class PryingTest { @org.junit.jupiter.api.Test void pries() throws Exception {"
            + " String.class.getDeclaredField(\"value\").setAccessible(true); } }");
    shop.test("jacoco.version=0.8.8");

    shop.run(Goal.TEST).failsIn("shop.PryingTest#pries");
  }

  private static Project withLibraries(BuildTool tool) {
    Project shop = Affected.learnedShop(tool);
    release(shop, "rates", "1.0", RATES);
    release(shop, "quotes", "1.0", QUOTES);
    if (tool instanceof Maven) {
      String dependency =
          "<dependency><groupId>example</groupId><artifactId>%s</artifactId><version>%s</version><scope>system</scope>"
              + "<systemPath>${project.basedir}/lib/%1$s-%2$s.jar</systemPath></dependency>";
      String both =
          dependency.formatted("rates", "${rates}") + dependency.formatted("quotes", "1.0");
      shop.edit(
          "pom.xml",
          "<dependencies>",
          "<properties><rates>1.0</rates></properties><dependencies>" + both);
    } else {
      Affected.append(
          shop,
          "build.gradle",
          """
          repositories { flatDir { dirs('lib') }; mavenCentral() }
          dependencies.add('testImplementation', "example:rates:${findProperty('rates') ?: '1.0'}")
          dependencies.add('testImplementation', 'example:quotes:1.0')
          """);
    }
    String check = "() throws Exception { assertEquals(19, quotes.Quotes.of(\"rates.Rates\")); }";
    writeTest(shop, "QuoteTest", "@Test void one" + check + "@Test void two" + check);
    return shop;
  }

  private static Project withDrivers(String rates) {
    Project shop = withLibraries(Maven.current());
    releaseDriver(shop, "rates", "1.0", rates);
    releaseDriver(shop, "quotes", "1.0", DRIVER.formatted("quotes", "Quotes"));
    return shop;
  }

  private static void writeTest(Project shop, String name, String body) {
    String imports =
        "import org.junit.jupiter.api.Test; import static org.junit.jupiter.api.Assertions.*;";
    shop.write(
        "src/test/java/shop/" + name + ".java",
        "package shop; " + imports + " class " + name + " { " + body + " }");
  }

  private static void releaseDriver(Project shop, String name, String version, String source) {
    String services = "lib/" + name + "-" + version + "/classes/META-INF/services/";
    shop.write(services + "java.sql.Driver", name + "." + className(name));
    release(shop, name, version, source);
  }

  private static String className(String library) {
    return Character.toUpperCase(library.charAt(0)) + library.substring(1);
  }

  private static void release(Project shop, String name, String version, String source) {
    String stem = "lib/" + name + "-" + version;
    String file = stem + "/" + className(name) + ".java";
    shop.write(file, source);
    String classes = shop.path(stem + "/classes").toString();
    run("javac", "--release", "8", "-nowarn", "-d", classes, shop.path(file).toString());
    pack(shop, stem);
  }

  private static void pack(Project shop, String stem) {
    run(
        "jar",
        "cf",
        shop.path(stem + ".jar").toString(),
        "-C",
        shop.path(stem + "/classes").toString(),
        ".");
  }

  private static void run(String tool, String... arguments) {
    assertThat(ToolProvider.findFirst(tool).orElseThrow().run(System.out, System.err, arguments))
        .isZero();
  }
}
