package dev.tsr.it.harness;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

/**
 * Learns which tests ran from the build tool's own reports, so that tsr is not its own witness.
 *
 * <p>Old reports are passed over, not deleted: deleting them would make Gradle run its tasks again.
 */
final class TestReports {
  record Case(String id, boolean failed) {}

  private final Path dir;
  private final BuildTool tool;
  private final Map<Path, FileTime> before;

  TestReports(Path dir, BuildTool tool) {
    this.dir = dir;
    this.tool = tool;
    before = list();
  }

  /** The cases that were not skipped, in the reports written since this object was made. */
  List<Case> readNew() {
    List<Case> cases = new ArrayList<>();
    list()
        .forEach(
            (report, modified) -> {
              if (!modified.equals(before.get(report))) {
                Io.run(() -> read(report, cases));
              }
            });
    return cases;
  }

  private void read(Path report, List<Case> cases) throws Exception {
    NodeList nodes =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(report.toFile())
            .getElementsByTagName("testcase");
    for (int i = 0; i < nodes.getLength(); i++) {
      Element test = (Element) nodes.item(i);
      if (!has(test, "skipped")) {
        String id = tool.testId(test.getAttribute("classname"), test.getAttribute("name"));
        cases.add(new Case(id, has(test, "failure") || has(test, "error")));
      }
    }
  }

  private static boolean has(Element test, String child) {
    return test.getElementsByTagName(child).getLength() > 0;
  }

  private Map<Path, FileTime> list() {
    try (Stream<Path> files = Io.get(() -> Files.walk(dir))) {
      return files
          .filter(tool::isTestReport)
          .collect(Collectors.toMap(f -> f, f -> Io.get(() -> Files.getLastModifiedTime(f))));
    }
  }
}
