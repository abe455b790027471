package files;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;

class Reader {
  static String resource(String name) throws IOException {
    try (InputStream in = Reader.class.getResourceAsStream(name)) {
      return in == null ? null : new String(in.readAllBytes()).strip();
    }
  }

  static Path path(String name) throws Exception {
    return Path.of(Reader.class.getResource(name).toURI());
  }
}
