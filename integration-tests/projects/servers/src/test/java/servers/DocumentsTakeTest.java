package servers;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class DocumentsTakeTest {
  @Test
  void runs() throws Exception {
    assertEquals("apple", Documents.take());
  }
}
