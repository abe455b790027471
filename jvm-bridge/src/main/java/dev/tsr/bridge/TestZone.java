package dev.tsr.bridge;

import java.util.ArrayList;
import java.util.List;
import java.util.TimeZone;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The time zone of a test JVM, by Java's own rules and names. */
final class TestZone {
  private static final String PROPERTY = "user.timezone";
  private static final Pattern FLAG = Pattern.compile("-Duser\\.timezone=[\"']?([^\\s\"']+)");

  private TestZone() {}

  static TimeZone of(TestExecution execution) {
    // Later flags override earlier ones.
    List<String> flags = new ArrayList<>();
    flags.add(execution.variables.get("JAVA_TOOL_OPTIONS"));
    flags.add(execution.variables.get("JDK_JAVA_OPTIONS"));
    flags.addAll(execution.jvmArguments);
    flags.add(execution.variables.get("_JAVA_OPTIONS"));
    String id = execution.variables.get("TZ");
    for (Matcher found = FLAG.matcher(String.join(" ", flags)); found.find(); ) {
      id = found.group(1);
    }
    id = execution.testProperties.getOrDefault(PROPERTY, id);
    return id == null ? TimeZone.getDefault() : TimeZone.getTimeZone(id.replaceFirst("^:", ""));
  }
}
