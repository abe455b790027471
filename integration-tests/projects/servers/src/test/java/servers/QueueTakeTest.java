package servers;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class QueueTakeTest {
  @Test
  void runs() throws Exception {
    assertEquals("apple", Queue.take());
  }
}
