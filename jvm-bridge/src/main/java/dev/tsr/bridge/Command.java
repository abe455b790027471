package dev.tsr.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tsr.bridge.jni.EngineException;
import java.io.BufferedReader;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/**
 * A program that the engine orders. It writes to a file and not to a pipe, which a process that it
 * leaves behind could hold open.
 */
final class Command {
  private static final String PROGRESS = "tsr: ";
  private static final int LONGEST_PROGRESS = 1000;
  private static final long POLL_MILLIS = 200;

  private List<String> arguments;
  private String folder;
  private Map<String, String> environment;
  private String log;
  private Double seconds;
  private boolean showsProgress;

  Answer run(Log build) {
    ProcessBuilder builder = new ProcessBuilder(arguments).directory(new File(folder));
    builder.redirectErrorStream(true).redirectOutput(new File(log));
    builder.environment().putAll(environment);
    Answer answer = new Answer();
    long start = System.nanoTime();
    try (ProcessTree tree = new ProcessTree(builder.start());
        Reader output =
            new BufferedReader(new InputStreamReader(new FileInputStream(log), UTF_8))) {
      StringBuilder line = new StringBuilder();
      boolean ended = false;
      while (!ended && !answer.timedOut) {
        ended = tree.waitFor(POLL_MILLIS);
        if (showsProgress) {
          showProgress(output, line, build);
        }
        answer.millis = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start);
        answer.timedOut = !ended && seconds != null && answer.millis > 1000 * seconds;
      }
      answer.exit = ended ? tree.exitValue() : 1;
    } catch (IOException e) {
      answer.notStarted = e.getMessage();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new EngineException("tsr: the goal was cancelled");
    }
    return answer;
  }

  /** {@code line} holds the start of a line whose end is not written yet. */
  private static void showProgress(Reader output, StringBuilder line, Log build)
      throws IOException {
    // A program may write faster than this reads, and its time limit must still be checked.
    long end = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(POLL_MILLIS);
    while (System.nanoTime() < end && output.ready()) {
      int letter = output.read();
      if (letter == '\n') {
        if (line.lastIndexOf(PROGRESS, 0) == 0) {
          build.info(line.toString().trim());
        }
        line.setLength(0);
      } else if (line.length() < LONGEST_PROGRESS) {
        line.append((char) letter);
      }
    }
  }
}
