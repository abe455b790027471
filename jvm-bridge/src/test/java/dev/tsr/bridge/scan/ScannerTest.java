package dev.tsr.bridge.scan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.Gson;
import com.google.gson.JsonArray;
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
    JsonArray entries = scans.entries(jar, folder);
    assertEquals(entries.get(0), entries.get(1));
    assertTrue(entries.get(0).getAsJsonArray().size() > 100);
  }

  @Test
  void aMissingEntryIsEmpty() throws IOException {
    assertEquals("[[]]", scans.entries(dir.resolve("no")).toString());
  }

  @Test
  void brokenAndMisplacedClassFilesArePassedOver() throws IOException {
    Path classes = scans.compile("class A {}");
    write(classes.resolve("data/A.class"), Files.readAllBytes(classes.resolve("A.class")));
    write(classes.resolve("Broken.class"), "not bytecode".getBytes(UTF_8));
    write(classes.resolve("Empty.class"), new byte[0]);
    assertEquals("[A]", scans.classes(classes).keySet().toString());
  }

  @Test
  void aBrokenJarIsNamed() throws IOException {
    Path jar = Files.write(dir.resolve("cut.jar"), new byte[] {'P', 'K'});
    String message = assertThrows(IOException.class, () -> scans.entries(jar)).getMessage();
    assertTrue(message.contains("cut.jar"), message);
  }

  @Test
  void noThreadOutlivesAScan() throws Exception {
    assertTrue(scans.classes(Scans.jarOf(Unit.class)).size() > 500);
    assertFalse(Thread.getAllStackTraces().keySet().toString().contains("tsr-scan"));
  }

  private static void write(Path file, byte[] bytes) throws IOException {
    Files.createDirectories(file.getParent());
    Files.write(file, bytes);
  }
}
