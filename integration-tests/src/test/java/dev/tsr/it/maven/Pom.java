package dev.tsr.it.maven;

import dev.tsr.it.harness.Installed;
import dev.tsr.it.harness.Project;

/** Edits the POM of a project that has no {@code build} section yet. */
public final class Pom {
  private Pom() {}

  public static Project withPlugins(Project project, String... plugins) {
    project.edit(
        "pom.xml",
        "</project>",
        "<build><plugins>" + String.join("", plugins) + "</plugins></build></project>");
    return project;
  }

  /** Adds {@code group:artifact:version}. */
  public static void withDependency(Project project, String coordinates) {
    String element =
        "<dependency><groupId>%s</groupId><artifactId>%s</artifactId><version>%s</version></dependency>";
    project.edit(
        "pom.xml",
        "</dependencies>",
        element.formatted((Object[]) coordinates.split(":")) + "</dependencies>");
  }

  /** A plugin element, for {@code group:artifact} or {@code group:artifact:version}. */
  public static String plugin(String coordinates, String body) {
    String[] parts = coordinates.split(":");
    String version = parts.length > 2 ? "<version>" + parts[2] + "</version>" : "";
    return "<plugin><groupId>%s</groupId><artifactId>%s</artifactId>%s%s</plugin>"
        .formatted(parts[0], parts[1], version, body);
  }

  public static String surefire(String configuration) {
    return plugin("org.apache.maven.plugins:maven-surefire-plugin", configuration(configuration));
  }

  public static String tsr(String configuration) {
    return plugin(
        "dev.tsr:tsr-maven-plugin:" + Installed.version(),
        "<extensions>true</extensions>" + configuration(configuration));
  }

  public static String configuration(String elements) {
    return "<configuration>" + elements + "</configuration>";
  }

  /** One execution of the goals, each in its default phase. */
  public static String executing(String... goals) {
    return "<executions><execution><goals><goal>"
        + String.join("</goal><goal>", goals)
        + "</goal></goals></execution></executions>";
  }
}
