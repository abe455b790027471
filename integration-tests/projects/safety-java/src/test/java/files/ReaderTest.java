package files;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

class ReaderTest {
  abstract static class Cases {
    @Test
    void resource() throws Exception {
      assertEquals("19", Reader.resource("rate.txt"));
    }

    @Test
    void absentResource() throws Exception {
      assertNull(Reader.resource("override.txt"));
    }

    @Test
    void resourceFolder() throws Exception {
      assertEquals(1, Reader.path("pages").toFile().list().length);
    }

    @Test
    void file() throws Exception {
      assertEquals("40", Files.readString(Path.of("src/data/limit.txt")).strip());
    }

    @Test
    void randomAccess() throws Exception {
      try (RandomAccessFile file = new RandomAccessFile("src/data/limit.txt", "rw")) {
        assertEquals("40", file.readLine());
      }
    }

    @Test
    void size() throws Exception {
      assertEquals(4, Files.size(Path.of("src/data/sized.txt")));
    }

    @Test
    void absentFile() {
      assertFalse(new File("src/data/stop").exists());
    }

    @Test
    void absentOnOpening() {
      assertThrows(IOException.class, () -> Files.readString(Path.of("src/data/local/own.txt")));
    }

    @Test
    void walk() throws Exception {
      try (Stream<Path> all = Files.walk(Path.of("src/data/inbox"))) {
        assertEquals(3, all.count());
      }
    }

    @Test
    void parsed() throws Exception {
      var parser = DocumentBuilderFactory.newDefaultInstance().newDocumentBuilder();
      assertEquals(
          "2",
          parser.parse(new File("src/data/config.xml")).getDocumentElement().getAttribute("level"));
    }

    @Test
    void copied(@org.junit.jupiter.api.io.TempDir Path folder) throws Exception {
      assertEquals(
          "40",
          Files.readString(Files.copy(Path.of("src/data/limit.txt"), folder.resolve("copy")))
              .strip());
    }
  }

  @Nested
  class First extends Cases {}

  @Nested
  class Second extends Cases {}

  @Test
  void other() throws Exception {
    assertTrue(Reader.resource("other.txt").startsWith("other"));
  }

  @Test
  void rewrites() throws Exception {
    String found = Reader.resource("rewritten.txt");
    Files.writeString(Reader.path("rewritten.txt"), "used");
    assertEquals("fresh", found);
  }
}
