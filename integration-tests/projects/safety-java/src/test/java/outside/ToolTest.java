package outside;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class ToolTest {
  @Test
  void asksTheTool() throws Exception {
    assertEquals(0, new ProcessBuilder("sh", "src/tools/tool.sh").start().waitFor());
  }

  @Test
  void asksThePinnedTool() throws Exception {
    assertEquals(0, new ProcessBuilder("sh", "src/tools/pinned.sh").start().waitFor());
  }
}
