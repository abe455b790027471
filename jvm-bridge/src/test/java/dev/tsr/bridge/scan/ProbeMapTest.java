package dev.tsr.bridge.scan;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.Gson;
import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import kotlin.Unit;
import org.jacoco.core.analysis.Analyzer;
import org.jacoco.core.analysis.IClassCoverage;
import org.jacoco.core.analysis.IMethodCoverage;
import org.jacoco.core.data.ExecutionData;
import org.jacoco.core.data.ExecutionDataStore;
import org.jacoco.core.instr.Instrumenter;
import org.jacoco.core.runtime.OfflineInstrumentationAccessGenerator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** JaCoCo's own analyzer is the oracle. */
class ProbeMapTest {
  @TempDir private Path dir;

  @ParameterizedTest
  @ValueSource(classes = {Gson.class, Analyzer.class, Unit.class})
  void unionsOfProbesAreWhatJacocoReportsForALibrary(Class<?> library) throws Exception {
    assertTrue(compareWithJacoco(Scans.jarOf(library), 1) > 100);
  }

  @Test
  void generatedCodeIsFoldedAsJacocoFoldsIt() throws IOException {
    String source =
        "enum E { X, Y, Z } class A { int n; int f(String s, E e) throws Exception {"
            + "\n switch (s) {\n case \"Aa\":\n case \"BB\":\n n++;\n case \"c\":\n return 1; }"
            + "\n int k = switch (e) {\n case X, Y -> 1;\n case Z -> 2; };"
            + "\n try (AutoCloseable c = () -> n--) {\n assert n > k;\n if (n > 3) return 4;"
            + "\n } catch (Error x) {\n n = 0;\n } finally {\n if (n > 0 && k < 2)\n n--; }"
            + "\n synchronized (this) {\n while (n < 9)\n n++; }\n return n; } }";
    assertEquals(3, compareWithJacoco(new Scans(dir).compile(source), 100));
  }

  @Test
  void aClassThatIsAlreadyInstrumentedIsRefusedByName() throws IOException {
    Scans scans = new Scans(dir);
    Path file = scans.compile("class A {}").resolve("A.class");
    Instrumenter offline = new Instrumenter(new OfflineInstrumentationAccessGenerator());
    Files.write(file, offline.instrument(Files.readAllBytes(file), "A"));
    String message =
        assertThrows(IOException.class, () -> scans.entries(file.getParent())).getMessage();
    assertTrue(message.contains("A.class") && message.contains("instrumented"), message);
  }

  private int compareWithJacoco(Path classPathEntry, int rounds) throws IOException {
    Random random = new Random(1);
    int compared = 0;
    try (Entry entry = Entry.open(classPathEntry)) {
      for (JsonObject map : new Scans(dir).classes(classPathEntry).values()) {
        String name = map.get("name").getAsString().replace('.', '/');
        for (int round = 0; round < rounds; round++) {
          for (double share : new double[] {0.1, 0.5, 1}) {
            boolean[] hits = new boolean[map.getAsJsonArray("probes").size()];
            for (int probe = 0; probe < hits.length; probe++) {
              hits[probe] = random.nextDouble() < share;
            }
            assertEquals(analyze(entry, name, map, hits), unite(map, hits), name);
          }
        }
        compared++;
      }
    }
    return compared;
  }

  private static String unite(JsonObject map, boolean[] hits) {
    Set<Integer> lines = new TreeSet<>();
    Set<Integer> branches = new TreeSet<>();
    Set<String> methods = new TreeSet<>();
    for (int number = 0; number < hits.length; number++) {
      JsonObject probe = map.getAsJsonArray("probes").get(number).getAsJsonObject();
      if (hits[number]) {
        addAll(probe.getAsJsonArray("branches"), branches);
        if (probe.has("lines")) {
          addAll(probe.getAsJsonArray("lines"), lines);
          methods.add(
              map.getAsJsonArray("methods").get(probe.get("method").getAsInt()).getAsString());
        }
      }
    }
    return lines + " " + branches.size() + " " + methods;
  }

  private static void addAll(JsonArray numbers, Set<Integer> to) {
    if (numbers != null) {
      numbers.forEach(number -> to.add(number.getAsInt()));
    }
  }

  private static String analyze(Entry entry, String name, JsonObject map, boolean[] hits)
      throws IOException {
    ExecutionDataStore store = new ExecutionDataStore();
    long id = Long.parseUnsignedLong(map.get("id").getAsString(), 16);
    store.put(new ExecutionData(id, name, hits));
    List<IClassCoverage> result = new ArrayList<>();
    new Analyzer(store, result::add).analyzeClass(entry.read(name + ".class"), name);
    Set<Integer> lines = new TreeSet<>();
    Set<String> methods = new TreeSet<>();
    int branches = 0;
    for (IClassCoverage type : result) {
      branches += type.getBranchCounter().getCoveredCount();
      for (IMethodCoverage method : type.getMethods()) {
        for (int line = method.getFirstLine(); line <= method.getLastLine(); line++) {
          if (method.getLine(line).getInstructionCounter().getCoveredCount() > 0) {
            lines.add(line);
            methods.add(method.getName() + method.getDesc());
          }
        }
      }
    }
    return lines + " " + branches + " " + methods;
  }
}
