package dev.tsr.agent.select;

import com.google.gson.stream.JsonReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The option {@code trace}, as the engine's {@code agent_options} describes it. */
public final class TraceOptions {
  public final String folder;

  /** The internal names of the classes that get probes. */
  public final Set<String> classes;

  /** The internal names of the classes whose JaCoCo probes become slots. */
  public final Set<String> covered;

  /** The real paths of the jars whose classes get a library's probes. */
  public final List<String> libraries = new ArrayList<>();

  /** The internal names of the libraries' classes whose static fields may be compared. */
  public final Set<String> watched = new HashSet<>();

  /** The internal names of the controllers, repositories and services. */
  public final Set<String> served = new HashSet<>();

  private final Map<String, Map<String, Memo>> memos = new HashMap<>();

  TraceOptions(JsonReader json) throws IOException {
    String path = null;
    Set<String> names = Collections.emptySet();
    Set<String> reported = new HashSet<>();
    json.beginObject();
    while (json.hasNext()) {
      switch (Options.nextName(json)) {
        case "folder":
          path = json.nextString();
          break;
        case "classes":
          names = Options.strings(json);
          break;
        case "covered":
          for (String name : Options.strings(json)) {
            reported.add(name.replace('.', '/'));
          }
          break;
        case "libraries":
          json.beginArray();
          while (json.hasNext()) {
            libraries.add(json.nextString());
          }
          json.endArray();
          break;
        case "watched":
          watched.addAll(Options.strings(json));
          break;
        case "served":
          served.addAll(Options.strings(json));
          break;
        case "memos":
          json.beginArray();
          while (json.hasNext()) {
            Memo.read(json, memos);
          }
          json.endArray();
          break;
        default:
          json.skipValue();
      }
    }
    json.endObject();
    if (path == null) {
      throw new IOException("the trace has no folder");
    }
    folder = path;
    classes = names;
    covered = reported;
  }

  /** The memos of a class, by name and descriptor. */
  public Map<String, Memo> memos(String className) {
    return memos.getOrDefault(className, Collections.emptyMap());
  }
}
