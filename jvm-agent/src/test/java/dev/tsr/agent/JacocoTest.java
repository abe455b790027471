package dev.tsr.agent;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import org.jacoco.core.data.ExecutionData;
import org.jacoco.core.tools.ExecFileLoader;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Living beside the user's own JaCoCo agent, or without one. */
class JacocoTest {
  private static final String PLAIN = "fixture.junit4.Classic$Plain";
  private static final Jvm JVM = Jvm.of("Junit4", PLAIN);
  private static Map<String, String> withoutTsr;

  private final Path exec = Path.of("target", Jvm.scratch().getFileName() + ".exec");
  private final Map<String, Object> options = Jvm.recording();

  JacocoTest() throws IOException {}

  @BeforeAll
  static void runWithoutTsr() throws Exception {
    Path exec = Path.of("target", "plain.exec");
    JVM.run(Map.of(), jacoco(Jvm.JACOCO, exec));
    withoutTsr = probes(exec);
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
    assertThat(probes(exec).keySet())
        .extracting(key -> key.split(" ")[0])
        .containsExactly("fixture.Code$A", "fixture.Code$B", "fixture.Code$Data");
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

  private void assertBothAreWhole() throws IOException {
    assertThat(probes(exec)).isEqualTo(withoutTsr);
    Recording recording = Recording.of(options);
    assertThat(recording.hits(PLAIN + "#second")).containsExactly("B");
    assertThat(recording.events("class"))
        .extracting(type -> type.get("name").getAsString() + ' ' + type.get("id").getAsString())
        .containsExactlyInAnyOrderElementsOf(withoutTsr.keySet());
    JsonObject last = recording.events().get(recording.events().size() - 1);
    assertThat(last.getAsJsonArray("loaded")).hasSize(4);
  }

  private static String jacoco(String jar, Path exec) {
    return "-javaagent:" + jar + "=append=false,destfile=" + exec;
  }

  private static Map<String, String> probes(Path exec) throws IOException {
    ExecFileLoader loader = new ExecFileLoader();
    loader.load(exec.toFile());
    Map<String, String> probes = new TreeMap<>();
    for (ExecutionData data : loader.getExecutionDataStore().getContents()) {
      String name = data.getName().replace('/', '.');
      if (Jvm.CODE.contains(name)) {
        probes.put("%s %016x".formatted(name, data.getId()), Arrays.toString(data.getProbes()));
      }
    }
    return probes;
  }
}
