package servers;

import org.junit.jupiter.api.Test;

class StubsPutTest {
  @Test
  void runs() throws Exception {
    Stubs.put("apple");
  }
}
