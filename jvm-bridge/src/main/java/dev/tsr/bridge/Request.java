package dev.tsr.bridge;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.tsr.bridge.jni.Engine;

/** One request to the engine. */
public final class Request {
  private static final Gson GSON = new Gson();

  private final JsonObject json = new JsonObject();

  public Request(String name) {
    json.addProperty("request", name);
  }

  public Request(String name, TestExecution execution) {
    this(name);
    with("execution", execution);
  }

  public Request with(String field, Object value) {
    json.add(field, GSON.toJsonTree(value));
    return this;
  }

  /** Returns the reply as it is. */
  public JsonElement send() {
    return JsonParser.parseString(Engine.load().execute(json.toString()));
  }

  /** Returns the reply's fields in a {@code type}. */
  public <T> T send(Class<T> type) {
    return GSON.fromJson(send(), type);
  }

  /** Has the engine take steps until one orders a test run, or until the goal is done. */
  public Step step(Log log) {
    while (true) {
      Step step = send(Step.class);
      Answer answer = step.take(this, log);
      if (answer == null) {
        return step;
      }
      with("answer", answer);
    }
  }
}
