package dev.tsr.agent;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.jar.JarFile;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** What the probe sees, and that it changes nothing else. */
class TraceProbeTest {
  private static final String ONCE = "fixture/traced/Once$";

  @Test
  void workThatIsDoneOnceHasScopesOfItsOwn() throws Exception {
    Map<String, Object> options =
        Traced.options(
            List.of(
                memo("Lazy", "get(Z)V", "instance"),
                memo("Unfilled", "get()V", "put"),
                memo("Memo", "get()V", "computeIfAbsent"),
                memo("Recursive", "down(I)V"),
                memo("Throwing", "get()V"),
                memo("Cached", "get()V", "computeIfAbsent"),
                memo("Hot", "get(I)V")));
    Jvm.of("Junit4", "fixture.traced.Once").run(options).ran();

    Traced trace = Traced.of(options).whole();
    assertThat(trace.hits("initialiser", ONCE + "Outer")).containsExactly("A", "B");
    assertThat(trace.hits("initialiser", ONCE + "Inner")).containsExactly("B");
    assertThat(trace.methods("initialiser", ONCE + "Inner")).contains(ONCE + "Inner.<clinit>()V");
    assertThat(trace.hits("initialiser", ONCE + "Broken")).containsExactly("A");
    assertThat(trace.hits("initialiser", ONCE + "BrokenElsewhere")).containsExactly("A");
    assertThat(trace.hits("memo", ONCE + "Lazy")).containsExactly("A");
    assertThat(trace.events("memo", ONCE + "Unfilled")).isEmpty();
    assertThat(trace.hits("memo", ONCE + "Memo")).containsExactly("A", "After", "B");
    assertThat(trace.hits("memo", ONCE + "Recursive")).containsExactly("A", "B");
    assertThat(trace.hits("memo", ONCE + "Throwing")).containsExactly("A");
    assertThat(trace.hits("memo", ONCE + "Cached")).containsExactly("B");
    // Past its limit, a memo gets all of its test.
    assertThat(trace.hits("memo", ONCE + "Hot")).containsExactly("A", "B", "Data");
    assertThat(trace.hits("test", "fixture.traced.Once#f")).containsExactly("After");
    assertThat(trace.events("loaded", ONCE + "Outer")).hasSize(1);
    assertThat(trace.events("loaded", "fixture/traced/Ng")).isEmpty();
    assertThat(trace.where("jar", "event", "jar"))
        .contains(Path.of("target", "test-classes").toAbsolutePath().toString())
        .anyMatch(jar -> jar.endsWith("junit-4.13.2.jar"))
        .noneMatch(jar -> jar.contains("assertj"));
  }

  private static Map<String, Object> memo(String type, String method, String... stores) {
    return Map.of("class", ONCE + type, "method", method, "stores", stores);
  }

  @Test
  void everyClassOfSomeLibrariesPassesTheVerifierWithProbes() throws Exception {
    Set<String> classes = new TreeSet<>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator)) {
      if (new File(entry).getName().matches("(junit-4|testng|gson|hamcrest|byte-buddy-1).*")) {
        try (JarFile jar = new JarFile(entry)) {
          jar.stream()
              .map(file -> file.getName())
              .filter(name -> name.endsWith(".class") && !name.contains("-"))
              .forEach(name -> classes.add(name.substring(0, name.length() - ".class".length())));
        }
      }
    }
    Path list = Files.write(Jvm.scratch().resolve("classes"), classes);
    Map<String, Object> options =
        Map.of("trace", Map.of("folder", Jvm.scratch().toString(), "classes", classes));

    Set<String> verified =
        Jvm.of("Verifier", list.toString()).run(options).ran().stream().collect(Collectors.toSet());

    Traced trace = Traced.of(options).whole();
    assertThat(verified).hasSizeGreaterThan(2_000);
    assertThat(trace.where("loaded", "unprobed", "")).containsAll(verified);
  }

  @Test
  void everyTestRunsIfTheTraceCannotBeWritten() throws Exception {
    Path file = Files.createFile(Jvm.scratch().resolve("no folder"));

    Jvm.Run run =
        Suites.JUNIT4.jvm.run(
            Map.of("trace", Map.of("folder", file.toString()), "drop", Suites.JUNIT4.droppable));

    assertThat(run.traced()).containsAll(Suites.JUNIT4.invocations);
    assertThat(run.errors()).startsWith("tsr: every test runs").contains(file.toString());
  }
}
