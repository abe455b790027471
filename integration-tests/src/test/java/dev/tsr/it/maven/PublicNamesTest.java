package dev.tsr.it.maven;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tsr.it.harness.Installed;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPath;
import javax.xml.xpath.XPathFactory;
import javax.xml.xpath.XPathNodes;
import org.junit.jupiter.api.Test;
import org.w3c.dom.Node;

/** Users' builds and scripts hold these names, so they may be added to but never changed. */
class PublicNamesTest {
  private static final List<String> SETTINGS =
      List.of(
          "dir",
          "executions",
          "granularity",
          "guard",
          "hermetic",
          "inputs",
          "readOnly",
          "ignore",
          "keep",
          "mode",
          "shadow",
          "reportSkipped",
          "plan",
          "shard",
          "skip",
          "skipVerify",
          "strategy");
  private static final List<String> SCORING =
      List.of("maxCoverageLoss", "maxFaultLoss", "scenario");
  private static final Map<String, List<String>> MORE_BY_GOAL =
      Map.of(
          "reduce",
          List.of(),
          "select",
          List.of(),
          "verify",
          List.of(),
          "explain",
          List.of("test"),
          "plan",
          List.of("shards"),
          "replay",
          List.of("commits"),
          "assess",
          SCORING,
          "report",
          SCORING);

  private final XPath xpath = XPathFactory.newInstance().newXPath();

  @Test
  void everyGoalTakesItsSettingsInTheBlockAndAsPropertiesAndDescribesThem() throws Exception {
    Node descriptor = descriptor();
    assertThat(texts(descriptor, "/plugin/goalPrefix")).containsExactly("tsr");
    assertThat(texts(descriptor, "//mojo[threadSafe='true'][description!='']/goal"))
        .containsAll(MORE_BY_GOAL.keySet())
        .contains("help");
    for (String goal : MORE_BY_GOAL.keySet()) {
      String mojo = "//mojo[goal='" + goal + "']";
      List<String> names =
          Stream.concat(SETTINGS.stream(), MORE_BY_GOAL.get(goal).stream()).toList();
      assertThat(texts(descriptor, mojo + "//parameter[description!='']/name"))
          .as(goal)
          .containsAll(names);
      assertThat(texts(descriptor, mojo + "/configuration/*"))
          .as(goal)
          .containsAll(names.stream().map(name -> "${tsr." + name + "}").toList());
    }
  }

  private static Node descriptor() throws Exception {
    String path =
        "dev/tsr/tsr-maven-plugin/%s/tsr-maven-plugin-%<s.jar".formatted(Installed.version());
    try (JarFile jar = new JarFile(Installed.repository().resolve(path).toFile())) {
      return DocumentBuilderFactory.newInstance()
          .newDocumentBuilder()
          .parse(jar.getInputStream(jar.getEntry("META-INF/maven/plugin.xml")));
    }
  }

  private List<String> texts(Node root, String query) throws Exception {
    List<String> texts = new ArrayList<>();
    xpath
        .evaluateExpression(query, root, XPathNodes.class)
        .forEach(node -> texts.add(node.getTextContent()));
    return texts;
  }
}
