package dev.tsr.agent.select;

import com.google.gson.stream.JsonReader;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Which part of a method fills static state: see the engine's {@code agent_options}. */
public final class Fill {
  /** All of the method, whenever it runs. */
  public static final Fill WHOLE = new Fill(true);

  public final Set<String> stores = new HashSet<>();
  public final Set<String> calls = new HashSet<>();
  public boolean always;

  private Fill(boolean always) {
    this.always = always;
  }

  /** Reads one entry into {@code fills}, by class and method. Entries of one method add up. */
  static void read(JsonReader json, Map<String, Map<String, Fill>> fills) throws IOException {
    Fill fill = new Fill(false);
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
          fill.stores.addAll(Options.strings(json));
          break;
        case "calls":
          fill.calls.addAll(Options.strings(json));
          break;
        case "always":
          fill.always = json.nextBoolean();
          break;
        default:
          json.skipValue();
      }
    }
    json.endObject();
    if (className == null || method == null) {
      throw new IOException("a fill names no class or no method");
    }
    fills.putIfAbsent(className, new HashMap<>());
    Fill earlier = fills.get(className).put(method, fill);
    if (earlier != null) {
      fill.stores.addAll(earlier.stores);
      fill.calls.addAll(earlier.calls);
      fill.always |= earlier.always;
    }
  }
}
