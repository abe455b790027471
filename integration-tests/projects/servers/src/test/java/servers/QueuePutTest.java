package servers;

import org.junit.jupiter.api.Test;

class QueuePutTest {
  @Test
  void runs() throws Exception {
    Queue.put("apple");
  }
}
