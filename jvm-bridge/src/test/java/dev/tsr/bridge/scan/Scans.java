package dev.tsr.bridge.scan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.io.Reader;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import javax.tools.ToolProvider;

/** Compiles and scans inside a test's folder. */
final class Scans {
  private final Path dir;

  Scans(Path dir) {
    this.dir = dir;
  }

  /** Compiles one file into a new folder. */
  Path compile(String source, String... options) throws IOException {
    Path file = Files.createTempDirectory(dir, "src").resolve("Source.java");
    Files.write(file, source.getBytes(UTF_8));
    Path classes = Files.createTempDirectory(dir, "classes");
    List<String> arguments = new ArrayList<>(Arrays.asList(options));
    arguments.addAll(Arrays.asList("-Xlint:-dep-ann", "-proc:none", "-cp", classes.toString()));
    arguments.addAll(Arrays.asList("-d", classes.toString(), file.toString()));
    String[] line = arguments.toArray(new String[0]);
    assertEquals(0, ToolProvider.getSystemJavaCompiler().run(null, null, null, line), source);
    return classes;
  }

  JsonArray entries(Path... entries) throws IOException {
    Path out = dir.resolve("out/scan.json");
    Scanner.scan(Arrays.asList(entries), out);
    try (Reader json = Files.newBufferedReader(out)) {
      return JsonParser.parseReader(json).getAsJsonArray();
    }
  }

  Map<String, JsonObject> classes(Path entry) throws IOException {
    Map<String, JsonObject> byName = new TreeMap<>();
    for (JsonElement type : entries(entry).get(0).getAsJsonArray()) {
      byName.put(type.getAsJsonObject().get("name").getAsString(), type.getAsJsonObject());
    }
    return byName;
  }

  static Path jarOf(Class<?> type) throws URISyntaxException {
    return Paths.get(type.getProtectionDomain().getCodeSource().getLocation().toURI());
  }
}
