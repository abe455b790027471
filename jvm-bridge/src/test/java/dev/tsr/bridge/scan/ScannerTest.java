package dev.tsr.bridge.scan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.Gson;
import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import kotlin.Unit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScannerTest {
  @TempDir private Path dir;
  private Scans scans;

  @BeforeEach
  void prepare() {
    scans = new Scans(dir);
  }

  @Test
  void aJarAndItsFolderGiveTheSameScan() throws Exception {
    Path jar = Scans.jarOf(Gson.class);
    Path folder = dir.resolve("with space, and comma");
    try (Entry entry = Entry.open(jar)) {
      for (String path : entry.paths()) {
        write(folder.resolve(path), entry.read(path));
      }
    }
    JsonArray entries = scans.entries(true, jar, folder);
    assertEquals(entries.get(0), entries.get(1));
    assertTrue(entries.get(0).getAsJsonObject().getAsJsonArray("classes").size() > 100);
  }

  @Test
  void aMissingEntryIsEmpty() throws IOException {
    assertEquals(
        "[{\"classes\":[],\"resources\":{}}]", scans.entries(false, dir.resolve("no")).toString());
  }

  @Test
  void brokenAndMisplacedClassFilesAreResources() throws IOException {
    Path classes = scans.compile("class A {}");
    write(classes.resolve("data/A.class"), Files.readAllBytes(classes.resolve("A.class")));
    write(classes.resolve("Broken.class"), "not bytecode".getBytes(UTF_8));
    write(classes.resolve("Empty.class"), new byte[0]);
    assertEquals("[A]", scans.classes(false, classes).keySet().toString());
    assertEquals(
        "[Broken.class, Empty.class, data/A.class]", resources(classes).keySet().toString());
  }

  @Test
  void aResourcesFingerprintFollowsItsContent() throws IOException {
    assertNotEquals(fingerprint("a/rate.txt", "1"), fingerprint("a/rate.txt", "2"));
  }

  @Test
  void aResourceIsItsChecksumAndLengthOrIfAskedForItsBytes() throws IOException {
    assertEquals("cbf4392600000009", fingerprint("a/rate.txt", "123456789"));
    assertEquals("by=\u00c3\u0085\r\n", fingerprint("app.properties", "by=\u00c5\r\n"));
  }

  @Test
  void aBrokenJarIsNamed() throws IOException {
    Path jar = Files.write(dir.resolve("cut.jar"), new byte[] {'P', 'K'});
    String message = assertThrows(IOException.class, () -> scans.entries(false, jar)).getMessage();
    assertTrue(message.contains("cut.jar"), message);
  }

  @Test
  void noThreadOutlivesAScan() throws Exception {
    assertTrue(scans.classes(false, Scans.jarOf(Unit.class)).size() > 500);
    assertFalse(Thread.getAllStackTraces().keySet().toString().contains("tsr-scan"));
  }

  private String fingerprint(String resource, String text) throws IOException {
    Path folder = dir.resolve("resources");
    write(folder.resolve(resource), text.getBytes(UTF_8));
    return resources(folder).get(resource).getAsString();
  }

  private JsonObject resources(Path entry) throws IOException {
    return scans.entries(false, entry).get(0).getAsJsonObject().getAsJsonObject("resources");
  }

  private static void write(Path file, byte[] bytes) throws IOException {
    Files.createDirectories(file.getParent());
    Files.write(file, bytes);
  }
}
