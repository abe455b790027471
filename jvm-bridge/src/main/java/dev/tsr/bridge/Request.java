package dev.tsr.bridge;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.tsr.bridge.jni.Bundled;
import dev.tsr.bridge.jni.Engine;
import dev.tsr.bridge.scan.Scanner;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.stream.Collectors;

/** One request to the engine, with the Java-side work that its reply calls for. */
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

  /** Makes the scan that the engine may ask for, prints its messages and prepares its run. */
  public Step step(Log log) {
    try {
      Reply reply = GSON.fromJson(send(), Reply.class);
      if (reply.scan != null) {
        reply.scan.make();
        return with("scanned", true).step(log);
      }
      reply.messages.forEach(message -> message.print(log));
      if (reply.run != null) {
        unpackAgents(reply.run);
      }
      return new Step(reply.run, reply.outcome.isJsonNull() ? null : reply.outcome.toString());
    } catch (IOException e) {
      throw new UncheckedIOException("tsr cannot work in the build folder: " + e, e);
    }
  }

  private static void unpackAgents(Run run) throws IOException {
    // The JVM ends an agent's path at the first `=`, which CI workspaces do hold.
    if (run.tools().toString().contains("=")) {
      Path folder = Files.createTempDirectory("tsr-agent");
      Path agent = Bundled.extractAgent(folder);
      folder.toFile().deleteOnExit();
      agent.toFile().deleteOnExit();
      run.useAgent(agent);
    } else {
      run.useAgent(Bundled.extractAgent(run.tools()));
    }
    if (run.serial()) {
      Files.move(
          Bundled.extractJacoco(run.tools()), run.jacoco(), StandardCopyOption.REPLACE_EXISTING);
    }
  }

  private static final class Reply {
    private List<Message> messages;
    private ScanOrder scan;
    private Run run;
    private JsonElement outcome;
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
    private String out;

    void make() throws IOException {
      Scanner.scan(
          entries.stream().map(Paths::get).collect(Collectors.toList()), probes, Paths.get(out));
    }
  }
}
