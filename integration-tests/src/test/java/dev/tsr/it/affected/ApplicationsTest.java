package dev.tsr.it.affected;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tsr.it.harness.Exhaustive;
import dev.tsr.it.harness.Goal;
import dev.tsr.it.harness.Io;
import dev.tsr.it.harness.Maven;
import dev.tsr.it.harness.Project;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** What an edit of a Spring application brings back. */
class ApplicationsTest {
  private static final String CODE = "src/main/java/greet/";
  private static final String TESTS = "src/test/java/greet/";
  private static final String RESOURCES = "src/main/resources/";
  private static final String STAMP = "greet.StampTest#showsTheCommit";
  private static final String FORMAL = "greet.FormalTest#starts";

  @Test
  void onlyWhatAContextCanNoticeBringsItsTestsBack() {
    Project greet = application();
    Set<String> all = greet.test().ran();

    greet.edit(
        RESOURCES + "application.properties", "tone=plain", "# How it sounds.\r\n  tone = plain");
    greet.edit(
        CODE + "Greeter.java",
        "public int languages",
        "private int spare() { return 0; } public int languages");
    greet.edit(TESTS + "LanguageTest.java", "@Autowired", "@Test void added() {} @Autowired");
    greet.write(
        TESTS + "plain/PlainTest.java",
        "package greet.plain; @org.springframework.boot.test.autoconfigure.json.AutoConfigureJson"
            + " class PlainTest { @org.junit.jupiter.api.Test void runs() {} }");
    greet.write(CODE + "words/Word.java", "package greet.words; class Word {}");
    greet.edit(RESOURCES + "stamp.properties", "1f2e", "9a8b");
    greet.edit(RESOURCES + "application-formal.properties", "stiff", "stiffer");
    greet
        .test()
        .ranExactly(
            Set.of(STAMP, FORMAL, "greet.LanguageTest#added", "greet.plain.PlainTest#runs"));

    String atStart =
        "@jakarta.annotation.PostConstruct private void spare() { throw new IllegalStateException(); }";
    greet.edit(CODE + "Greeter.java", "private int spare() { return 0; }", atStart);
    greet.run(Goal.TEST).fails().ranExactly(all, "greet.LanguageTest#added");
  }

  @Test
  void aNewEndpointRunsThoseWhoCanNoticeItAndOneTestProvesTheStart() {
    Project web = Affected.project("safety-web", Maven.current());
    web.delete("src/test/java/web/BeansTest.java");
    web.delete("src/test/java/web/ServicesTest.java");
    web.delete("src/test/java/web/SliceTest.java");
    Set<String> all = web.test().ran();

    String door = "src/main/java/web/Door.java";
    web.edit(
        door, "class Door {", "class Door { @GetMapping(\"/bell\") Bell ring() { return null; }");
    web.write("src/main/java/web/Bell.java", "package web; record Bell(int pitch) {}");
    web.test().ranExactly(Set.of("web.RequestsTest#showsTheSign"));
    Affected.ranNothing(web.test());

    web.edit("src/main/java/web/Desk.java", "class Desk {", "class Desk { void ring() {}");
    // The tests last passed in two runs, whose contexts are not known to be the same.
    web.test().says("running 2 of 3", "2 for the start of a context with Desk");

    web.edit(door, "class Door {", "class Door { @GetMapping(\"/bell\") void ringToo() {}");
    assertThat(web.run(Goal.TEST).failed()).isEqualTo(all);
  }

  @Test
  @Exhaustive
  void aNewMethodOfAServiceRunsTheServicesUsers() {
    Project web = Affected.project("safety-web", Maven.current());
    web.delete("src/test/java/web/BeansTest.java");
    web.delete("src/test/java/web/SliceTest.java");
    web.test();

    web.edit(
        "src/main/java/web/Till.java",
        "class Till {",
        "class Till { @Transactional public void refund() {}");
    web.test()
        .ranExactly(Set.of("web.ServicesTest#nobodyPaysOutsideATransaction"))
        .says("the methods that Till declares");
  }

  @Test
  @Exhaustive
  void aNewMethodThatXmlNamesForTheStartRunsTheContextsTests() {
    Project greet = Affected.project("spring-boot", Maven.current());
    greet.write(
        RESOURCES + "beans.xml",
        """
        <beans xmlns="http://www.springframework.org/schema/beans" default-init-method="warm"
            xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
            xsi:schemaLocation="http://www.springframework.org/schema/beans
                http://www.springframework.org/schema/beans/spring-beans.xsd">
          <bean class="greet.Oven"><constructor-arg ref="tray"/></bean>
        </beans>
        """);
    greet.write(
        CODE + "Oven.java",
        """
        package greet;
        class Oven {
          final Tray tray;
          Oven(Tray tray) { this.tray = tray; }
        }
        """);
    greet.write(
        CODE + "Tray.java",
        """
        package greet;
        @org.springframework.context.annotation.ImportResource("classpath:beans.xml")
        @org.springframework.context.annotation.Configuration
        class Tray { boolean isHot; }
        """);
    greet.edit(
        TESTS + "LanguageTest.java",
        "@Autowired",
        "@Autowired Tray tray; @Test void isCold() { assert !tray.isHot; } @Autowired");
    greet.test();

    greet.edit(CODE + "Oven.java", "Oven {", "Oven { private void warm() { tray.isHot = true; }");
    greet.run(Goal.TEST).failsIn("greet.LanguageTest#isCold");
  }

  @Test
  @Exhaustive
  void aPlainClassCountsWhereAScanGoesByItsName() {
    Project greet = Affected.project("spring-boot", Maven.current());
    greet.write(
        CODE + "Plugins.java",
        """
        package greet;
        import org.springframework.context.annotation.*;
        @Configuration
        @ComponentScan(includeFilters = @ComponentScan.Filter(type = FilterType.REGEX, pattern = ".*Plugin"))
        class Plugins {}
        """);
    greet.test();

    greet.write(
        CODE + "BadPlugin.java",
        "package greet; class BadPlugin { BadPlugin() { throw new IllegalStateException(); } }");
    assertThat(greet.run(Goal.TEST).failed()).isNotEmpty();
  }

  @Test
  @Exhaustive
  void aRowThatHibernateServesFromItsCacheLinksItsReaderToItsWriter() {
    Project web = webWithoutTests();
    String dependency = "<dependency><groupId>%s</groupId><artifactId>%s</artifactId></dependency>";
    web.edit(
        "pom.xml",
        "</dependencies>\n</project>",
        dependency.formatted("org.hibernate.orm", "hibernate-jcache")
            + dependency.formatted("com.github.ben-manes.caffeine", "jcache")
            + "</dependencies></project>");
    web.edit(
        "src/main/java/web/Book.java",
        "@Entity",
        "@Entity @org.hibernate.annotations.Cache(usage = org.hibernate.annotations.CacheConcurrencyStrategy.READ_WRITE)");
    String test =
        "package web; @org.springframework.boot.test.context.SpringBootTest class %s {"
            + " @org.springframework.beans.factory.annotation.Autowired Books books;"
            + " @org.junit.jupiter.api.Test void runs() { %s } }";
    String writer = "src/test/java/web/AddsTest.java";
    String adds =
        "Book book = new Book(); book.id = 9; book.title = \"Ulysses\"; books.save(book);";
    web.write(writer, test.formatted("AddsTest", adds));
    String finds =
        "org.junit.jupiter.api.Assertions.assertEquals(\"Ulysses\", books.findById(9L).get().title);";
    web.write("src/test/java/web/FindsTest.java", test.formatted("FindsTest", finds));
    String inOrder = "surefire.runOrder=alphabetical";
    web.test(inOrder);

    web.edit(writer, "Ulysses", "Dubliners");
    web.run(Goal.TEST, inOrder).failsIn("web.FindsTest#runs");
  }

  @Test
  @Exhaustive
  void rowsThatSeveralContextsAddToOneDatabasePileUpAsInAFullRun() {
    Project web = webWithoutTests();
    web.write(
        RESOURCES + "data.sql",
        "create table if not exists visit (n int); insert into visit values (1);");
    web.edit(
        RESOURCES + "application.properties",
        "spring.main",
        "spring.datasource.url=jdbc:h2:mem:web\nspring.main");
    String test =
        "package web; @org.springframework.boot.test.context.SpringBootTest(\"own=%s\") class %1$s {"
            + " @org.springframework.beans.factory.annotation.Autowired org.springframework.jdbc.core.JdbcTemplate sql;"
            + " @org.junit.jupiter.api.Test void counts() { org.junit.jupiter.api.Assertions.assertTrue("
            + "sql.queryForObject(\"select count(*) from visit\", int.class) < 3); } }";
    web.write("src/test/java/web/FirstTest.java", test.formatted("FirstTest"));
    web.write("src/test/java/web/SecondTest.java", test.formatted("SecondTest"));
    String inOrder = "surefire.runOrder=alphabetical";
    web.test(inOrder);

    web.edit("src/test/java/web/SecondTest.java", "< 3", "< 2");
    web.run(Goal.TEST, inOrder).failsIn("web.SecondTest#counts");
  }

  @Test
  @Exhaustive
  void aNewJarThatNoLookupFindsStartsNoWebServer() {
    Project web = webWithoutTests();
    web.write(
        "src/test/java/web/ServerTest.java",
        "package web; import org.springframework.boot.test.context.SpringBootTest;"
            + " @SpringBootTest(webEnvironment = SpringBootTest.WebEnvironment.RANDOM_PORT)"
            + " class ServerTest { @org.junit.jupiter.api.Test void starts() {} }");
    web.test();

    web.edit(
        "pom.xml",
        "</dependencies>\n</project>",
        "<dependency><groupId>commons-cli</groupId><artifactId>commons-cli</artifactId>"
            + "<version>1.9.0</version></dependency></dependencies></project>");
    Affected.ranNothing(web.test());
  }

  @Test
  @Exhaustive
  void aRefusedConnectionHoldsWhileNothingListens() throws Exception {
    InetAddress loopback = InetAddress.getByName("127.0.0.1");
    int port;
    try (ServerSocket free = new ServerSocket(0, 1, loopback)) {
      port = free.getLocalPort();
    }
    Project shop = Affected.learnedShop(Maven.current());
    String offline = "shop.OfflineTest#goesOnWithoutTheServer";
    shop.write(
        "src/test/java/shop/OfflineTest.java",
        """
        package shop;
        class OfflineTest {
          @org.junit.jupiter.api.Test void goesOnWithoutTheServer() {
            org.junit.jupiter.api.Assertions.assertThrows(
                java.net.ConnectException.class, () -> new java.net.Socket("127.0.0.1", %d).close());
          }
        }
        """
            .formatted(port));
    shop.test().ranExactly(Set.of(offline));
    Affected.ranNothing(shop.test());

    try (ServerSocket server = Io.get(() -> new ServerSocket(port, 10, loopback))) {
      shop.run(Goal.TEST)
          .failsIn(offline)
          .says("a server that now listens at 127.0.0.1:" + server.getLocalPort());
    }
  }

  private static Project webWithoutTests() {
    Project web = Affected.project("safety-web", Maven.current());
    web.delete("src/test/java/web");
    return web;
  }

  @Test
  void aMockBeanThatSpringResetsLinksNoTests() {
    Project greet = Affected.project("spring-boot", Maven.current());
    greet.write(CODE + "Clock.java", "package greet; interface Clock { int hour(); }");
    greet.write(
        CODE + "Porter.java",
        """
        package greet;
        @org.springframework.stereotype.Component
        class Porter {
          @org.springframework.beans.factory.annotation.Autowired(required = false) Clock clock;
          boolean isUp() { return clock.hour() > 6; }
          boolean isLate() { return clock.hour() > 22; }
        }
        """);
    greet.write(
        TESTS + "PorterTest.java",
        """
        package greet;
        import static org.mockito.Mockito.when;
        import org.junit.jupiter.api.*;
        @org.springframework.boot.test.context.SpringBootTest
        class PorterTest {
          @org.springframework.test.context.bean.override.mockito.MockitoBean Clock clock;
          @org.springframework.beans.factory.annotation.Autowired Porter porter;
          @Test void rises() { when(clock.hour()).thenReturn(8); Assertions.assertTrue(porter.isUp()); }
          @Test void tires() { when(clock.hour()).thenReturn(23); Assertions.assertTrue(porter.isLate()); }
        }
        """);
    greet.test();

    greet.edit(CODE + "Porter.java", "> 6", "> 7");
    greet.test().ranExactly(Set.of("greet.PorterTest#rises"));
  }

  private static Project application() {
    Project greet = Affected.project("spring-boot", Maven.current());
    greet.write(
        RESOURCES + "application.properties",
        "tone=plain\nspring.config.import=stamp.properties\n");
    greet.write(RESOURCES + "application-formal.properties", "tone=stiff\n");
    greet.write(RESOURCES + "stamp.properties", "git.commit.id=1f2e\n");
    greet.write(
        CODE + "Stamp.java",
        """
        package greet;
        @org.springframework.stereotype.Component
        class Stamp {
          @org.springframework.beans.factory.annotation.Value("${git.commit.id}") private String commit;
          String commit() { return commit; }
        }
        """);
    String start =
        "package greet; import org.junit.jupiter.api.*; @org.springframework.boot.test.context.SpringBootTest";
    greet.write(
        TESTS + "StampTest.java",
        start
            + " class StampTest { @org.springframework.beans.factory.annotation.Autowired Stamp stamp;"
            + " @Test void showsTheCommit() { Assertions.assertEquals(4, stamp.commit().length()); } }");
    greet.write(
        TESTS + "FormalTest.java",
        start
            + " @org.springframework.test.context.ActiveProfiles(\"formal\") class FormalTest { @Test void starts() {} }");
    return greet;
  }
}
