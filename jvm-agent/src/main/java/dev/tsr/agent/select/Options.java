package dev.tsr.agent.select;

import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonToken;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** The agent's options, as the engine's {@code agent_options} describes them. */
public final class Options {
  public final Selection selection;

  /** Whether tests run one at a time, so that each probe can be traced to its test. */
  public final boolean serial;

  /** The jar of the JaCoCo agent to start if the JVM has none, or null. */
  public final String jacoco;

  /** What to trace, or null. */
  public final TraceOptions trace;

  // Streaming keeps the start of every trimmed run clear of Gson's reflection.
  private Options(JsonReader json) throws IOException {
    Set<String> drop = Collections.emptySet();
    Set<String> dropClasses = Collections.emptySet();
    Set<String> only = null;
    Shard shard = new Shard(1, 1);
    Map<String, Integer> plan = new HashMap<>();
    boolean oneAtATime = false;
    String jar = null;
    TraceOptions traced = null;
    json.beginObject();
    while (json.hasNext()) {
      switch (nextName(json)) {
        case "drop":
          drop = strings(json);
          break;
        case "dropClasses":
          dropClasses = strings(json);
          break;
        case "only":
          only = strings(json);
          break;
        case "shard":
          shard = shard(json);
          break;
        case "plan":
          json.beginObject();
          while (json.hasNext()) {
            plan.put(json.nextName(), json.nextInt());
          }
          json.endObject();
          break;
        case "serial":
          oneAtATime = json.nextBoolean();
          break;
        case "jacoco":
          jar = json.nextString();
          break;
        case "trace":
          traced = new TraceOptions(json);
          break;
        default:
          json.skipValue();
      }
    }
    json.endObject();
    shard.plan.putAll(plan);
    selection = new Selection(drop, dropClasses, only, shard);
    serial = oneAtATime;
    jacoco = jar;
    trace = traced;
  }

  /** Reads the options in the file at {@code path}. */
  public static Options read(String path) throws IOException {
    try (JsonReader json = new JsonReader(Files.newBufferedReader(Paths.get(path)))) {
      return new Options(json);
    } catch (IOException | RuntimeException failure) {
      throw new IOException("its options in " + path + " cannot be read: " + failure, failure);
    }
  }

  /** The next field's name, or an empty one if its value is null. */
  static String nextName(JsonReader json) throws IOException {
    String name = json.nextName();
    return json.peek() == JsonToken.NULL ? "" : name;
  }

  static Set<String> strings(JsonReader json) throws IOException {
    Set<String> strings = new HashSet<>();
    json.beginArray();
    while (json.hasNext()) {
      strings.add(json.nextString());
    }
    json.endArray();
    return strings;
  }

  private static Shard shard(JsonReader json) throws IOException {
    int index = 0;
    int count = 0;
    json.beginObject();
    while (json.hasNext()) {
      String name = json.nextName();
      if (name.equals("index")) {
        index = json.nextInt();
      } else if (name.equals("count")) {
        count = json.nextInt();
      } else {
        json.skipValue();
      }
    }
    json.endObject();
    return new Shard(index, count);
  }
}
