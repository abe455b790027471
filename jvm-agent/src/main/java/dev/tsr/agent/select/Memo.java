package dev.tsr.agent.select;

import com.google.gson.stream.JsonReader;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** A method that keeps a result for later callers: see the engine's {@code agent_options}. */
public final class Memo {
  /** The instructions, by name, of which a call must reach one to count. Without any, each does. */
  public final Set<String> stores = new HashSet<>();

  /** Whether it keeps the result in its own object. */
  public boolean perInstance;

  /** Reads one entry into {@code memos}, by class and method. */
  static void read(JsonReader json, Map<String, Map<String, Memo>> memos) throws IOException {
    Memo memo = new Memo();
    String className = null;
    String method = null;
    json.beginObject();
    while (json.hasNext()) {
      switch (Options.nextName(json)) {
        case "class":
          className = json.nextString();
          break;
        case "method":
          method = json.nextString();
          break;
        case "stores":
          memo.stores.addAll(Options.strings(json));
          break;
        case "perInstance":
          memo.perInstance = json.nextBoolean();
          break;
        default:
          json.skipValue();
      }
    }
    json.endObject();
    if (className == null || method == null) {
      throw new IOException("a memo names no class or no method");
    }
    memos.putIfAbsent(className, new HashMap<>());
    memos.get(className).put(method, memo);
  }
}
