package dev.tsr.bridge;

import com.google.gson.JsonElement;
import dev.tsr.bridge.jni.EngineException;
import dev.tsr.bridge.scan.Scanner;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * What the engine wants next. The bridge makes scans and runs commands itself, so a plugin sees
 * only the steps that order a test run, and the last one.
 */
public final class Step {
  private List<Message> messages;
  private ScanOrder scan;
  private Run run;
  private String testClasses;
  private Command command;
  private String failure;
  private boolean skipsTests;
  private boolean liftsSelector;
  private String gateAdvice;
  private boolean goesOn;
  private JsonElement outcome;
  private transient Request request;
  private transient Log log;

  Step() {}

  /** What an ordinary build does when tsr has failed. */
  static Step allTests() {
    Step step = new Step();
    step.liftsSelector = true;
    return step;
  }

  /** Empty when a goal is done, or when an ordinary build runs its tests untouched. */
  public Optional<Run> run() {
    return Optional.ofNullable(run);
  }

  /** Whether an ordinary build has no test to run, so that it passes without a test JVM. */
  public boolean skipsTests() {
    return skipsTests;
  }

  /** Whether only a part of the tests runs, or none. */
  public boolean partial() {
    return skipsTests || run != null && run.partial();
  }

  /** Whether tsr's selector must not exclude tests, though there is no {@link #run}. */
  public boolean liftsSelector() {
    return liftsSelector;
  }

  /** Whether {@link #conclude} must follow an ordinary build's tests, even if none runs. */
  public boolean awaitsEnd() {
    return goesOn;
  }

  /** What to print if a coverage gate fails after this step, whether or not it runs tests. */
  public Optional<String> gateAdvice() {
    return run == null ? Optional.ofNullable(gateAdvice) : run.gateAdvice();
  }

  /** The execution's part of {@link Steps#summarize}, as opaque text. */
  public Optional<String> outcome() {
    return Optional.ofNullable(outcome).filter(JsonElement::isJsonObject).map(String::valueOf);
  }

  /** Reports an {@linkplain Run#observed observed} run: its time, or -1 if it broke off. */
  public Step after(long millis) {
    return answer(millis, millis < 0);
  }

  /**
   * Reports the tests of an ordinary build, however they ended. If the engine cannot use that, this
   * only warns, unless the build exists to record.
   */
  public Step conclude(long millis, Ending ending) {
    try {
      return answer(ending == Ending.BROKE_OFF ? -1 : millis, ending != Ending.PASSED);
    } catch (RuntimeException e) {
      request.forgive(e, "nothing was learned from this run", log);
      return new Step();
    }
  }

  private Step answer(long millis, boolean failed) {
    Answer answer = new Answer();
    answer.millis = Math.max(0, millis);
    answer.exit = millis < 0 ? 1 : 0;
    answer.failed = failed;
    return request.with("answer", answer).step(log);
  }

  /** Makes this run and all that follow, and returns the last step. */
  public <E extends Exception> Step finish(TestRuns<E> tests) throws E {
    Step step = this;
    while (step.run != null) {
      File classes = step.testClasses == null ? null : new File(step.testClasses);
      step = step.after(tests.run(step.run, classes));
    }
    return step;
  }

  /** Does the bridge's part. Returns null if the step is for the plugin. */
  Answer take(Request asked, Log build) {
    request = asked;
    log = build;
    try {
      // First, so that no line announces a run that cannot be made.
      if (run != null) {
        run.unpackAgents();
      }
      for (Message message : messages) {
        message.print(log);
      }
      if (failure != null) {
        throw new EngineException(failure);
      }
      if (scan != null) {
        scan.make();
      }
    } catch (IOException e) {
      throw new UncheckedIOException("tsr cannot work in the build folder: " + e, e);
    }
    if (command != null) {
      return command.run(log);
    }
    return goesOn && run == null && !skipsTests ? new Answer() : null;
  }

  private static final class Message {
    private boolean warning;
    private String text;

    void print(Log log) {
      for (String line : text.split("\n")) {
        if (warning) {
          log.warn(line);
        } else {
          log.info(line);
        }
      }
    }
  }

  private static final class ScanOrder {
    private List<String> entries;
    private String out;

    void make() throws IOException {
      List<Path> paths = entries.stream().map(Paths::get).collect(Collectors.toList());
      Scanner.scan(paths, Paths.get(out));
    }
  }
}
