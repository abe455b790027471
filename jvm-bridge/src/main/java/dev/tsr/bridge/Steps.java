package dev.tsr.bridge;

import static java.util.stream.Collectors.joining;

import com.google.gson.JsonElement;
import dev.tsr.bridge.jni.EngineException;
import dev.tsr.bridge.jni.EngineUnavailableException;
import java.io.File;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;

/**
 * The steps that both plugins share. It holds no state: that is in the build folder.
 *
 * <p>Every method prints the engine's messages, and throws {@link EngineException} with a message
 * for the user if the build must fail.
 */
public final class Steps {
  private final Log log;

  public Steps(Log log) {
    this.log = log;
  }

  /** Starts to load what a first step needs, on another thread. That step reports any failure. */
  public static void warmUp() {
    Thread thread = new Thread(Request::warmUp, "tsr warm-up");
    thread.setDaemon(true);
    thread.start();
  }

  /** Whether {@code tsr.skip} is on. Otherwise this checks all the settings. */
  public boolean switchedOff(TestExecution execution) {
    return new Request("switchedOff", execution).send().getAsBoolean();
  }

  /** Whether the execution is recorded and trimmed. It needs only names, folders and settings. */
  public boolean includes(TestExecution execution) {
    return new Request("includes", execution).send().getAsBoolean();
  }

  /**
   * A text that is equal for two ordinary builds only if they leave the same tests of the same
   * class path out. If it is empty, the result of the tests must not be reused.
   */
  public Optional<String> cacheKey(TestExecution execution) {
    try {
      JsonElement key = new Request("cacheKey", execution).send();
      return key.isJsonNull() ? Optional.empty() : Optional.of(key.getAsString());
    } catch (RuntimeException e) {
      return Optional.empty();
    }
  }

  /** Whether an ordinary build exists to watch the tests run. When in doubt, it does. */
  public boolean watches(TestExecution execution) {
    try {
      return new Request("watches", execution).send().getAsBoolean();
    } catch (RuntimeException e) {
      return true;
    }
  }

  /**
   * Starts an ordinary build's tests. Whatever goes wrong, in describing them too, all of them run.
   *
   * @param settings the execution's names, folders and settings alone
   */
  public Step beginOrdinary(TestExecution settings, Callable<TestExecution> description) {
    try {
      try {
        return begin(Goal.TEST, description.call());
      } catch (Exception | LinkageError e) {
        RuntimeException mishap =
            e instanceof RuntimeException
                ? (RuntimeException) e
                : new IllegalStateException(e.getMessage(), e);
        if (!switchedOff(settings)) {
          new Request("step", settings).forgive(mishap, "all tests run", log);
        }
      }
    } catch (EngineUnavailableException e) {
      log.warn("tsr: all tests run, because the native library won't load. " + e.getMessage());
    }
    return Step.allTests();
  }

  /**
   * Starts a goal, once the tests are compiled. Call it for every test execution: the engine knows
   * which it leaves alone.
   */
  public Step begin(Goal goal, TestExecution execution) {
    execution.zoneOffsetMillis = TestZone.of(execution).getOffset(System.currentTimeMillis());
    Request request = new Request("step", execution).with("goal", name(goal));
    if (goal != Goal.SELECT && goal != Goal.REPORT) {
      request.withBuildId();
    }
    return request.step(log);
  }

  /** Prints what a build would do with a test, or with all if that is null. It follows previews. */
  public void explain(Collection<TestExecution> executions, String test) {
    new Request("explain").with("executions", executions).with("test", test).step(log);
  }

  /** Writes the plan for shards. It follows a preview of each execution. */
  public void plan(Collection<TestExecution> executions) {
    new Request("plan").with("executions", executions).step(log);
  }

  /**
   * Builds the last commits with and without tsr.
   *
   * @param command starts another build like this one, and holds none of tsr's settings
   * @param plugin the jars that give that build the plugin
   */
  public void replay(TestExecution execution, List<String> command, Collection<File> plugin) {
    Map<String, Object> launcher = new HashMap<>();
    launcher.put("command", command);
    launcher.put("plugin", plugin.stream().map(File::getPath).collect(joining(File.pathSeparator)));
    if (!switchedOff(execution)) {
      Request request = new Request("step", execution).withBuildId();
      request.with("goal", "replay").with("launcher", launcher).step(log);
    }
  }

  /**
   * Prints one summary for a whole build. It fails a goal that found no tests anywhere.
   *
   * @param execution any execution of the build, for its settings
   */
  public void summarize(Goal goal, TestExecution execution, Collection<String> outcomes) {
    Request request = new Request("summarize", execution);
    try {
      request.with("goal", name(goal)).with("outcomes", outcomes).step(log);
    } catch (RuntimeException e) {
      if (goal != Goal.TEST) {
        throw e;
      }
      Request.warn(e, "there is no summary of this run", log);
    }
  }

  private static String name(Goal goal) {
    return goal.name().toLowerCase(Locale.ROOT);
  }
}
