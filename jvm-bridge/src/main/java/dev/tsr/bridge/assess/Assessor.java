package dev.tsr.bridge.assess;

import com.google.gson.Gson;
import dev.tsr.bridge.Log;
import dev.tsr.bridge.Request;
import dev.tsr.bridge.Step;
import dev.tsr.bridge.TestExecution;
import dev.tsr.bridge.jni.Bundled;
import dev.tsr.bridge.jni.EngineException;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * The {@code assess} and {@code report} goals of both plugins, for an execution that tsr includes.
 * Every method throws {@link EngineException} with a message for the user if the build must fail.
 */
public final class Assessor {
  private static final Gson GSON = new Gson();

  private final Log log;

  public Assessor(Log log) {
    this.log = log;
  }

  /** What to resolve first. It needs only the execution's dependencies and its Java version. */
  public static Artifacts artifacts(TestExecution execution) {
    return GSON.fromJson(new Request("assessArtifacts", execution).send(), Artifacts.class);
  }

  /** Does what the engine orders until it is done, once the tests are compiled. */
  public <E extends Exception> void assess(
      TestExecution execution, Collection<File> pit, Collection<File> engines, TestRuns<E> tests)
      throws E {
    Map<String, Object> surroundings = surroundings(execution, pit, engines);
    Answer answer = null;
    while (true) {
      Step step =
          new Request("assess", execution)
              .with("surroundings", surroundings)
              .with("answer", answer)
              .step(log);
      Order order = order(step).orElse(null);
      if (order == null) {
        return;
      }
      answer = order.command == null ? new Answer() : order.command.run(log);
      if (step.run().isPresent()) {
        File testClasses = order.testClasses == null ? null : new File(order.testClasses);
        answer.millis = tests.run(step.run().get(), testClasses);
        answer.exit = answer.millis < 0 ? 1 : 0;
      }
    }
  }

  /** Scores and draws the stored assessment again. It needs only names, folders and settings. */
  public void report(TestExecution execution) {
    order(new Request("report", execution).step(log));
  }

  private static Optional<Order> order(Step step) {
    Optional<Order> order = step.outcome().map(json -> GSON.fromJson(json, Order.class));
    if (order.isPresent() && order.get().failure != null) {
      throw new EngineException(order.get().failure);
    }
    return order;
  }

  private static Map<String, Object> surroundings(
      TestExecution execution, Collection<File> pit, Collection<File> engines) {
    Map<String, Object> surroundings = new HashMap<>();
    try {
      List<File> withPlugin = new ArrayList<>(pit);
      withPlugin.add(
          new File(Assessor.class.getProtectionDomain().getCodeSource().getLocation().toURI()));
      surroundings.put("pit", paths(withPlugin));
      surroundings.put(
          "agent", Bundled.extractAgent(Paths.get(execution.buildDir, "tsr")).toString());
    } catch (IOException e) {
      throw new UncheckedIOException("tsr cannot work in the build folder: " + e, e);
    } catch (URISyntaxException e) {
      throw new IllegalStateException("tsr cannot find its own jar", e);
    }
    surroundings.put("engines", paths(engines));
    surroundings.put("environment", new HashMap<>(System.getenv()));
    return surroundings;
  }

  private static List<String> paths(Collection<File> files) {
    return files.stream().map(File::getAbsolutePath).collect(Collectors.toList());
  }

  private static final class Order {
    private Command command;
    private String testClasses;
    private String failure;
  }
}
