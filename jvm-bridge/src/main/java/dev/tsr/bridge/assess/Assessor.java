package dev.tsr.bridge.assess;

import dev.tsr.bridge.Log;
import dev.tsr.bridge.Request;
import dev.tsr.bridge.Step;
import dev.tsr.bridge.TestExecution;
import dev.tsr.bridge.jni.Bundled;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Starts the {@code assess} goal of both plugins, for an execution that tsr includes. */
public final class Assessor {
  private Assessor() {}

  /** What to resolve first. It needs only the execution's dependencies and its Java version. */
  public static Artifacts artifacts(TestExecution execution) {
    return new Request("assessArtifacts", execution).send(Artifacts.class);
  }

  /** The first step, once the tests are compiled. */
  public static Step begin(
      TestExecution execution, Collection<File> pit, Collection<File> engines, Log log) {
    return new Request("step", execution)
        .with("goal", "assess")
        .with("surroundings", surroundings(execution, pit, engines))
        .step(log);
  }

  private static Map<String, Object> surroundings(
      TestExecution execution, Collection<File> pit, Collection<File> engines) {
    Map<String, Object> surroundings = new HashMap<>();
    try {
      List<File> withPlugin = new ArrayList<>(pit);
      withPlugin.add(Bundled.extractPitPlugin(Paths.get(execution.buildDir, "tsr")).toFile());
      surroundings.put("pit", paths(withPlugin));
      surroundings.put(
          "agent", Bundled.extractAgent(Paths.get(execution.buildDir, "tsr")).toString());
    } catch (IOException e) {
      throw new UncheckedIOException("tsr cannot work in the build folder: " + e, e);
    }
    surroundings.put("engines", paths(engines));
    surroundings.put("environment", new HashMap<>(System.getenv()));
    return surroundings;
  }

  private static List<String> paths(Collection<File> files) {
    return files.stream().map(File::getAbsolutePath).collect(Collectors.toList());
  }
}
