package dev.tsr.bridge;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.tsr.bridge.jni.Engine;
import dev.tsr.bridge.jni.EngineUnavailableException;
import java.util.concurrent.ThreadLocalRandom;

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

  static void warmUp() {
    try {
      Engine.load();
    } catch (EngineUnavailableException ignored) {
      // The first real request tries again, and tells the user.
    }
    for (Class<?> type : new Class<?>[] {TestExecution.class, Step.class}) {
      GSON.getAdapter(type);
    }
    JsonParser.parseString(new Request("step", new TestExecution()).json.toString());
  }

  /** Tells this conversation from all others, so that the engine keeps their files apart. */
  Request withBuildId() {
    String id =
        Long.toHexString(System.currentTimeMillis())
            + "-"
            + Integer.toHexString(ThreadLocalRandom.current().nextInt());
    json.getAsJsonObject("execution").addProperty("buildId", id);
    return this;
  }

  /**
   * Warns of a mishap in an ordinary build, which must cost no more than time. A bad setting is
   * thrown instead, and so is any mishap of a build that exists to record.
   */
  void forgive(RuntimeException mishap, String consequence, Log log) {
    Request records = new Request("records");
    records.json.add("execution", json.get("execution"));
    if (records.send().getAsBoolean()) {
      throw mishap;
    }
    warn(mishap, consequence, log);
  }

  static void warn(Exception mishap, String consequence, Log log) {
    String cause = mishap.getMessage() == null ? mishap.toString() : mishap.getMessage();
    log.warn("tsr: " + consequence + ": " + cause.replaceFirst("^tsr:? ", ""));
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
