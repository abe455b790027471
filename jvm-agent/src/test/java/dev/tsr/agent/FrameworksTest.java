package dev.tsr.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.argumentSet;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** What holds for every framework and release. */
class FrameworksTest {
  private static final String PLATFORM = "junit-(platform|jupiter|vintage).*";

  static Stream<Arguments> releases() {
    Jvm jupiter = Suites.JUPITER.jvm;
    Jvm junit4 = Suites.JUNIT4.jvm;
    Jvm testNg = Suites.TESTNG.jvm;
    Jvm platform13 =
        jupiter.with(
            PLATFORM,
            "junit-platform-commons-1.3.1",
            "junit-platform-engine-1.3.1",
            "junit-platform-launcher-1.3.1",
            "junit-jupiter-api-5.3.1",
            "junit-jupiter-engine-5.3.1",
            "junit-jupiter-params-5.3.1");
    return Stream.of(
        argumentSet("JUnit 5.3", Suites.JUPITER, platform13),
        argumentSet(
            "JUnit 5, in a loader of its own", Suites.JUPITER, jupiter.launchedBy("Isolated")),
        argumentSet(
            "JUnit 6",
            Suites.JUPITER,
            jupiter.with(PLATFORM, "junit-platform-console-standalone-6.1.3")),
        argumentSet("JUnit 4.11", Suites.JUNIT4, junit4.with("junit-4.*", "junit-4.11")),
        argumentSet("JUnit 4.13", Suites.JUNIT4, junit4),
        argumentSet("the vintage engine", Suites.JUNIT4, junit4.launchedBy("Platform")),
        argumentSet("TestNG 6", Suites.TESTNG, testNg.with("testng.*", "testng-6.14.3")),
        argumentSet("TestNG 7", Suites.TESTNG, testNg.with("testng.*", "testng-7.12.0")),
        argumentSet(
            "the TestNG engine",
            Suites.TESTNG,
            testNg.with("", "testng-engine-1.0.6").launchedBy("Platform")));
  }

  @ParameterizedTest
  @MethodSource("releases")
  void probesGoToTheTestOrSetUpThatHitThem(Suites suite, Jvm jvm) throws Exception {
    Map<String, Object> options = Jvm.recording();
    assertThat(tests(jvm.run(options).ran()))
        .containsExactlyInAnyOrderElementsOf(suite.invocations);

    Recording recording = Recording.of(options);
    String plain = suite.prefix + "Plain";
    assertThat(recording.ids()).containsAll(suite.droppable).containsAll(suite.undroppable);
    assertThat(recording.hits(plain + "#first")).containsExactly("A");
    assertThat(recording.hits(plain + "#second")).containsExactly("B");
    assertThat(recording.hits(plain + "#inherited")).isEmpty();
    assertThat(recording.setupHits(plain)).containsExactly("After", "Before");
    assertThat(recording.field(plain + "#second", "outcome")).containsExactly("passed");
    assertThat(recording.events("test"))
        .noneMatch(test -> test.has("overlapped"))
        .filteredOn(test -> test.get("id").getAsString().equals(plain + "#first"))
        .hasSize(1);
    if (suite != Suites.JUNIT4) {
      assertThat(recording.preparationHits(plain + "#each")).containsExactly("Data");
      assertThat(recording.field(plain + "#first", "tags")).containsExactly("fast");
      assertThat(recording.field(plain + "#assumes", "outcome")).containsExactly("aborted");
    }
    if (suite != Suites.TESTNG) {
      assertThat(recording.field(plain + "#disabled", "outcome")).containsExactly("skipped");
      for (String id : suite.undroppable) {
        assertThat(recording.field(id, "unlistable")).hasSize(1);
      }
    }
    for (String id : suite.droppable) {
      assertThat(recording.field(id, "unlistable")).isEmpty();
      assertThat(recording.field(id, "orders")).isEmpty();
      assertThat(recording.field(id, "needs")).isEmpty();
      if (!recording.field(id, "tests").equals(Set.of("1"))) {
        assertThat(recording.field(id, "priorities")).isSubsetOf("1");
        assertThat(recording.field(id, "instances")).isSubsetOf("1");
      }
      assertThat(recording.events("test"))
          .noneMatch(test -> String.valueOf(test.get("needs")).contains('"' + id + '"'));
    }
    assertThat(recording.events("end")).hasSize(1);
  }

  @ParameterizedTest
  @MethodSource("releases")
  void dropAndOnlyTogetherRunEachTestOnce(Suites suite, Jvm jvm) throws Exception {
    List<String> list = new ArrayList<>(suite.droppable);
    list.addAll(suite.undroppable);

    List<String> kept = jvm.run(Map.of("drop", list)).ran();
    List<String> rest = jvm.run(Map.of("only", list)).ran();

    assertThat(tests(kept))
        .containsExactlyInAnyOrderElementsOf(
            suite.invocations.stream().filter(id -> !suite.droppable.contains(id)).toList());
    assertThat(tests(rest))
        .containsExactlyInAnyOrderElementsOf(
            suite.invocations.stream().filter(suite.droppable::contains).toList());
    assertThat(kept)
        .noneMatch(id -> id.endsWith("#setUp"))
        .contains(suite.prefix + "Plain#tearDown");
  }

  @ParameterizedTest
  @EnumSource
  void shardsTogetherRunEachTestOnce(Suites suite) throws Exception {
    List<String> all = new ArrayList<>();
    for (int index = 1; index <= 3; index++) {
      List<String> ran = suite.jvm.run(Map.of("shard", Map.of("index", index, "count", 3))).ran();
      all.addAll(ran);
      assertThat(ran.contains(suite.prefix + "Plain#first"))
          .isEqualTo(shardOf(suite.prefix + "Plain") == index);
    }
    assertThat(tests(all)).containsExactlyInAnyOrderElementsOf(suite.invocations);
    assertThat(all).containsOnlyOnce(suite.prefix + "Lone#setUp");
  }

  private static long shardOf(String className) {
    CRC32 crc = new CRC32();
    crc.update(className.split("\\$")[0].getBytes(StandardCharsets.UTF_8));
    return crc.getValue() % 3 + 1;
  }

  private static List<String> tests(List<String> traced) {
    return traced.stream().filter(id -> !id.matches(".*#(setUp|tearDown)")).toList();
  }
}
