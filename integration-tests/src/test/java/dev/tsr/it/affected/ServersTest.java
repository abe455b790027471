package dev.tsr.it.affected;

import dev.tsr.it.harness.Exhaustive;
import dev.tsr.it.harness.Goal;
import dev.tsr.it.harness.Maven;
import dev.tsr.it.harness.Project;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** What a server in the test JVM keeps is shared state, for as long as that server lives. */
class ServersTest {
  private static final String TESTS = "src/test/java/servers/";

  @Test
  @Exhaustive
  void whatATestLeavesInAServerBringsItsReaderBack() {
    Project project = Affected.project("servers", Maven.current());
    project.test();
    Affected.ranNothing(project.test());

    for (String server : List.of("Documents", "Queue", "Stubs")) {
      project.edit(TESTS + server + "PutTest.java", "apple", "pear");
    }
    project
        .run(Goal.TEST)
        .says("a server of")
        .failsIn(
            "servers.DocumentsTakeTest#runs",
            "servers.QueueTakeTest#runs",
            "servers.StubsTakeTest#runs");
  }

  @Test
  @Exhaustive
  void aServerThatEndsWithItsClassOrItsTestLinksNoOthers() {
    Project project = Affected.project("servers", Maven.current());
    project.delete(TESTS);
    String test =
        """
        package servers;
        import com.github.tomakehurst.wiremock.client.WireMock;
        import com.github.tomakehurst.wiremock.core.WireMockConfiguration;
        import com.github.tomakehurst.wiremock.junit5.WireMockExtension;
        import org.junit.jupiter.api.*;
        class %s {
          @org.junit.jupiter.api.extension.RegisterExtension %s WireMockExtension server =
              WireMockExtension.newInstance().options(WireMockConfiguration.options().dynamicPort()).build();
          @Test void one() { server.stubFor(WireMock.get("/one")); }
          @Test void two() { server.stubFor(WireMock.get("/two")); }
        }
        """;
    project.write(TESTS + "FirstTest.java", test.formatted("FirstTest", "static"));
    project.write(TESTS + "SecondTest.java", test.formatted("SecondTest", "static"));
    project.write(TESTS + "EachTest.java", test.formatted("EachTest", ""));
    project.test();

    project.edit(TESTS + "FirstTest.java", "/one", "/first");
    project.edit(TESTS + "EachTest.java", "/one", "/first");
    project
        .test()
        .ranExactly(
            Set.of("servers.FirstTest#one", "servers.FirstTest#two", "servers.EachTest#one"));
  }
}
