package servers;

import org.junit.jupiter.api.Test;

class DocumentsPutTest {
  @Test
  void runs() throws Exception {
    Documents.put("apple");
  }
}
