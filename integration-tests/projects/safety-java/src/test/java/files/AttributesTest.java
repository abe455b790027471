package files;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

class AttributesTest {
  abstract static class Cases {
    @Test
    void permissions() {
      assertFalse(new File("src/data/plain.txt").canExecute());
    }

    @Test
    void time() throws Exception {
      assertTrue(Files.getLastModifiedTime(Path.of("src/data/dated.txt")).toMillis() > 1000);
    }

    @Test
    void link() throws Exception {
      assertTrue(Path.of("src/data/releases/current").toRealPath().endsWith("one.txt"));
    }

    @Test
    void size() throws Exception {
      Path file = Path.of("src/data/measured.txt");
      assertEquals(4, Files.readAttributes(file, BasicFileAttributes.class).size());
    }

    @Test
    void besideAnEntry() throws Exception {
      URL index = getClass().getResource("/rates/index.txt");
      try (InputStream in = new URL(index, "standard.txt").openStream()) {
        assertEquals("20", new String(in.readAllBytes()));
      }
    }

    @Test
    void ownLoader() throws Exception {
      URL[] folder = {new URL(new File("src/data").toURI().toURL(), "plugins/")};
      try (URLClassLoader loader = new URLClassLoader(folder, null)) {
        assertThrows(ClassNotFoundException.class, () -> loader.loadClass("Plugin"));
      }
    }
  }

  @Nested
  class First extends Cases {}

  @Nested
  class Second extends Cases {}

  @Test
  void appends() throws Exception {
    Path journal = Path.of("src/data/journal.txt");
    Files.writeString(journal, "5\n", StandardOpenOption.APPEND);
    List<String> lines = Files.readAllLines(journal);
    try (RandomAccessFile file = new RandomAccessFile(journal.toFile(), "rw")) {
      file.setLength(file.length() - 2);
    }
    assertEquals(List.of("100", "5"), lines);
  }
}
