package dev.tsr.agent.record;

import com.google.gson.stream.JsonWriter;
import dev.tsr.agent.coverage.ProbedClass;
import dev.tsr.agent.listen.Outcome;
import dev.tsr.agent.select.TestUnit;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Writes the events that the engine's {@code recording::events} describes, a line each. */
final class RecordingFile {
  private static final int FORMAT = 1;

  private final File folder;
  private final StringWriter lines = new StringWriter();
  private final Map<ProbedClass, Integer> numbers = new HashMap<>();
  private final Queue<String> problems = new ConcurrentLinkedQueue<>();
  private OutputStream out;
  private boolean closed;

  RecordingFile(File folder) {
    this.folder = folder;
    event("start", json -> json.name("format").value(FORMAT));
  }

  void test(Tally tally, boolean overlapped) {
    TestUnit test = tally.test;
    if (tally.preparation.nanos > 0) {
      event(
          "setup",
          tally.preparation,
          json -> json.name("class").value(test.className).name("test").value(test.id));
    }
    if (tally.outcomes.isEmpty()) {
      tally.outcomes.add(Outcome.SKIPPED);
    }
    Work work = tally.work;
    for (Outcome outcome : tally.outcomes) {
      event(
          "test",
          work,
          json -> {
            json.name("id").value(test.id);
            json.name("outcome").value(outcome.name().toLowerCase(Locale.ROOT));
            json.name("unaddressable").value(test.whyUnlistable());
            flag(json, "overlapped", overlapped);
            flag(json, "oddName", test.oddName);
            strings(json, "tags", test.tags);
            strings(json, "needs", test.needs);
            strings(json, "orders", test.orders);
            for (Map.Entry<String, Integer> count : test.inClass.entrySet()) {
              json.name(count.getKey()).value(count.getValue());
            }
          });
      work = new Work();
    }
  }

  void setup(String className, Collection<String> members, Work work, boolean failed) {
    event(
        "setup",
        work,
        json -> {
          flag(json.name("class").value(className), "failed", failed);
          strings(json, "members", members);
        });
  }

  void context(String name, String className, long nanos) {
    event(
        "context",
        json ->
            json.name("name")
                .value(name)
                .name("class")
                .value(className)
                .name("nanos")
                .value(nanos));
  }

  void problem(String message) {
    problems.add(message);
  }

  /** Ends the file, with the end marker if {@code loaded} is not null. */
  void close(Work outside, Collection<String> loaded) {
    number(outside);
    event("outside", json -> hits(json, outside));
    flush();
    if (loaded != null) {
      event("end", json -> strings(json, "loaded", loaded));
      flush();
    }
    closed = true;
  }

  /** The first call makes the file, so a JVM that never runs tests leaves none unfinished. */
  void flush() {
    while (!problems.isEmpty()) {
      event("problem", json -> json.name("message").value(problems.remove()));
    }
    try {
      if (!closed) {
        if (out == null) {
          Files.createDirectories(folder.toPath());
          // A stream, since a channel would close when a test leaves its thread interrupted.
          out = new FileOutputStream(File.createTempFile("jvm", ".jsonl", folder));
        }
        out.write(lines.toString().getBytes(StandardCharsets.UTF_8));
      }
    } catch (IOException failure) {
      closed = true;
      throw new UncheckedIOException("cannot write the recording in " + folder, failure);
    } finally {
      lines.getBuffer().setLength(0);
    }
  }

  private void event(String kind, Work work, Fields fields) {
    number(work);
    event(
        kind,
        json -> {
          fields.write(json);
          hits(json.name("nanos").value(work.nanos).name("loads").value(work.loads), work);
        });
  }

  private void event(String kind, Fields fields) {
    try {
      JsonWriter json = new JsonWriter(lines);
      json.setSerializeNulls(false);
      fields.write(json.beginObject().name("event").value(kind));
      json.endObject();
      lines.write('\n');
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private void number(Work work) {
    for (ProbedClass type : work.hits.byClass.keySet()) {
      if (numbers.putIfAbsent(type, numbers.size()) == null) {
        String id = String.format("%016x", type.id);
        event("class", json -> json.name("name").value(type.name).name("id").value(id));
      }
    }
  }

  private void hits(JsonWriter json, Work work) throws IOException {
    json.name("hits").beginArray();
    for (Map.Entry<ProbedClass, BitSet> entry : work.hits.byClass.entrySet()) {
      json.beginArray().value(numbers.get(entry.getKey()).longValue()).beginArray();
      BitSet probes = entry.getValue();
      for (int probe = probes.nextSetBit(0); probe >= 0; probe = probes.nextSetBit(probe + 1)) {
        json.value(probe);
      }
      json.endArray().endArray();
    }
    json.endArray();
  }

  private static void flag(JsonWriter json, String name, boolean set) throws IOException {
    if (set) {
      json.name(name).value(true);
    }
  }

  private static void strings(JsonWriter json, String name, Collection<String> values)
      throws IOException {
    if (!values.isEmpty()) {
      json.name(name).beginArray();
      for (String value : values) {
        json.value(value);
      }
      json.endArray();
    }
  }

  private interface Fields {
    void write(JsonWriter json) throws IOException;
  }
}
