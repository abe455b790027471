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
  void aManifestsBuildStampsAreLeftOut() throws IOException {
    String path = "META-INF/MANIFEST.MF";
    String first = fingerprint(path, "Bnd-LastModified: 1\r\nBuilt-By: a\r\nMain-Class: A\r\n");
    assertEquals(
        first, fingerprint(path, "Bnd-LastModified: 2\r\nBuilt-By: b\r\n c\r\nMain-Class: A\r\n"));
    assertNotEquals(
        first, fingerprint(path, "Bnd-LastModified: 1\r\nBuilt-By: a\r\nMain-Class: B\r\n"));
  }

  @Test
  void theDateOfStoredPropertiesIsLeftOut() throws IOException {
    String path = "app.properties";
    String first = fingerprint(path, "#Sat Jan 03 09:00:00 UTC 2026\nrate=1\n");
    assertEquals(first, fingerprint(path, "#Sun Jan 04 10:30:00 GMT+01:00 2026\nrate=1\n"));
    assertNotEquals(first, fingerprint(path, "#Sat Jan 03 09:00:00 UTC 2026\nrate=2\n"));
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
