package dev.tsr.agent;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import javax.tools.ToolProvider;
import org.jacoco.core.data.ExecutionData;
import org.jacoco.core.tools.ExecFileLoader;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.junit.platform.engine.TestEngine;
import org.junit.platform.launcher.Launcher;
import org.junit.runner.JUnitCore;

/** Living beside the user's own JaCoCo agent, or without one. */
class JacocoTest {
  private static final String PLAIN = "fixture.junit4.Classic$Plain";
  private static final Jvm JVM = Jvm.of("Junit4", PLAIN);
  private static Set<String> withoutTsr;

  private final Path exec = Path.of("target", Jvm.scratch().getFileName() + ".exec");
  private final Map<String, Object> options = Jvm.recording();

  JacocoTest() throws IOException {}

  @BeforeAll
  static void runWithoutTsr() throws Exception {
    Path exec = Path.of("target", "plain.exec");
    JVM.run(Map.of(), jacoco(Jvm.JACOCO, exec));
    withoutTsr = probes(exec, Jvm.CODE);
    assertThat(withoutTsr).hasSize(4);
  }

  @Test
  void anEarlierAgentIsBorrowedAndLosesNothing() throws Exception {
    JVM.run(Map.of(), jacoco(Jvm.JACOCO, exec), Jvm.agent(options)).ran();
    assertBothAreWhole();
  }

  @Test
  void aLaterAgentOfAnOlderReleaseIsBorrowedAndLosesNothing() throws Exception {
    JVM.run(Map.of(), Jvm.agent(options), jacoco(Jvm.jacoco("0.8.8"), exec) + ",includes=fixture.*")
        .ran();
    assertBothAreWhole();
  }

  @Test
  void anAgentFromTheEnvironmentIsBorrowedAndLosesNothing() throws Exception {
    String flag = '"' + jacoco(Jvm.JACOCO, exec) + '"';
    JVM.run(Map.of("JAVA_TOOL_OPTIONS", flag), Jvm.agent(options)).ran();
    assertBothAreWhole();
  }

  @Test
  void anExitWithinATestLeavesNoEndButAWholeExecFile() throws Exception {
    Jvm.of("Platform", "fixture.jupiter.Special$Parallel", "fixture.jupiter.Special$Exiting")
        .run(Map.of(), jacoco(Jvm.JACOCO, exec), Jvm.agent(options));

    assertThat(Recording.of(options).events("end")).isEmpty();
    assertThat(probes(exec, Jvm.CODE))
        .extracting(key -> key.split(" ")[0])
        .containsExactly("fixture/Code$A", "fixture/Code$B", "fixture/Code$Data");
  }

  @Test
  void aMissingJacocoIsAProblemAndTheTestsStillRun() throws Exception {
    options.put("jacoco", "missing.jar");

    assertThat(JVM.run(options).traced()).contains(PLAIN + "#first");
    assertThat(Recording.of(options).events("problem"))
        .singleElement()
        .asString()
        .contains("missing.jar");
  }

  /** JUnit 4's bytecode is of Java 5, the Platform's of Java 8, and the fixtures' of Java 17. */
  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void theTraceHoldsExactlyTheProbesOfJacocosFile(boolean isNewest) throws Exception {
    List<String> covered = new ArrayList<>(Jvm.CODE);
    for (Class<?> library : List.of(JUnitCore.class, Launcher.class, TestEngine.class)) {
      File file = new File(library.getProtectionDomain().getCodeSource().getLocation().toURI());
      try (JarFile jar = new JarFile(file)) {
        jar.stream()
            .map(JarEntry::getName)
            .filter(name -> name.endsWith(".class"))
            .forEach(name -> covered.add(name.replaceAll("\\.class$", "").replace('/', '.')));
      }
    }
    Map<String, Object> wide = Jvm.recording(covered);
    String jar = isNewest ? Jvm.JACOCO : Jvm.jacoco("0.8.8");
    Suites.JUNIT4
        .jvm
        .launchedBy("Platform")
        .run(Map.of(), jacoco(jar, exec), Jvm.agent(wide))
        .ran();

    assertThat(Recording.of(wide).all("unmirrored")).isEmpty();
    assertThat(Recording.of(wide).all("probe"))
        .hasSizeGreaterThan(2000)
        .containsExactlyInAnyOrderElementsOf(probes(exec, covered));
  }

  @Test
  void anInterfacesInitialiserIsMirroredAndAMethodWithoutRoomIsReported() throws Exception {
    String source =
        "package generated; public class Huge { static void nothing() {}\n"
            + " interface Bare { Object A = new Object(); }\n"
            + " interface Full { Object A = new Object(); default void run() {} }\n"
            + " @org.junit.Test public void small() { Bare.A.equals(Full.A); }\n"
            + " @org.junit.Test public void large() {\n"
            + "nothing();\n".repeat(5000)
            + "} }";
    Path file = Files.writeString(Jvm.scratch().resolve("Huge.java"), source);
    String[] line = {"--release", "8", "-d", "target/test-classes", file.toString()};
    assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, line)).isZero();
    List<String> interfaces = List.of("generated.Huge$Bare", "generated.Huge$Full");
    List<String> covered = List.of("generated.Huge", interfaces.get(0), interfaces.get(1));
    Map<String, Object> huge = Jvm.recording(covered);

    Jvm.of("Junit4", "generated.Huge")
        .run(Map.of(), jacoco(Jvm.JACOCO, exec), Jvm.agent(huge))
        .ran();

    Recording recording = Recording.of(huge);
    assertThat(probes(exec, covered)).hasSizeGreaterThan(5000);
    assertThat(recording.all("probe")).containsAll(probes(exec, interfaces)).hasSizeLessThan(10);
    assertThat(recording.hits("generated.Huge#small")).contains("Bare", "Full", "generated/Huge");
    assertThat(recording.all("unmirrored")).containsExactly("generated/Huge");
  }

  private void assertBothAreWhole() throws IOException {
    assertThat(probes(exec, Jvm.CODE)).isEqualTo(withoutTsr);
    Recording recording = Recording.of(options);
    assertThat(recording.hits(PLAIN + "#second")).containsExactly("B");
    assertThat(recording.all("probe")).isEqualTo(withoutTsr);
  }

  private static String jacoco(String jar, Path exec) {
    return "-javaagent:" + jar + "=append=false,destfile=" + exec;
  }

  /** The probes that were hit, named as their slots are. */
  private static Set<String> probes(Path exec, List<String> classes) throws IOException {
    ExecFileLoader loader = new ExecFileLoader();
    loader.load(exec.toFile());
    Set<String> probes = new TreeSet<>();
    for (ExecutionData data : loader.getExecutionDataStore().getContents()) {
      boolean[] hits = data.getProbes();
      boolean isWanted = classes.contains(data.getName().replace('/', '.'));
      for (int probe = 0; isWanted && probe < hits.length; probe++) {
        if (hits[probe]) {
          probes.add("%s %x %d %d".formatted(data.getName(), data.getId(), hits.length, probe));
        }
      }
    }
    return probes;
  }
}
