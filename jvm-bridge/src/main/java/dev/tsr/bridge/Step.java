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
  private boolean goesOn;
  private JsonElement outcome;
  private transient Request request;
  private transient Log log;

  Step() {}

  /** Empty when a goal is done, or when an ordinary build runs its tests untouched. */
  public Optional<Run> run() {
    return Optional.ofNullable(run);
  }

  /** The execution's part of {@link Steps#summarize}, as opaque text. */
  public Optional<String> outcome() {
    return Optional.ofNullable(outcome).filter(JsonElement::isJsonObject).map(String::valueOf);
  }

  /** Reports an {@linkplain Run#observed observed} run: its time, or -1 if it broke off. */
  public Step after(long millis) {
    Answer answer = new Answer();
    answer.millis = Math.max(0, millis);
    answer.exit = millis < 0 ? 1 : 0;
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
    messages.forEach(message -> message.print(log));
    if (failure != null) {
      throw new EngineException(failure);
    }
    try {
      if (scan != null) {
        scan.make();
      } else if (run != null) {
        run.unpackAgents();
      }
    } catch (IOException e) {
      throw new UncheckedIOException("tsr cannot work in the build folder: " + e, e);
    }
    if (command != null) {
      return command.run(log);
    }
    return goesOn && run == null ? new Answer() : null;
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
    private boolean probes;
    private String[] whole;
    private String out;

    void make() throws IOException {
      List<Path> paths = entries.stream().map(Paths::get).collect(Collectors.toList());
      Scanner.scan(paths, probes, Paths.get(out), whole);
    }
  }
}
