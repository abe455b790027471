package dev.tsr.it.safety;

import dev.tsr.it.harness.Exhaustive;
import org.junit.jupiter.api.Test;

class JavaSafetyTest {
  @Test
  void noEditOfAnyKindHidesAFailure() {
    Fixture.check(
        "safety-java",
        20,
        "outside.ToolTest#asksTheTool",
        "outside.SocketTest#asks",
        "outside.SocketTest#asksAgain",
        "outside.SocketTest#sendsADatagram");
  }

  @Test
  @Exhaustive
  void norDoesItInALibrarysNextRelease() {
    Fixture.checkAsLibrary("safety-java", 10);
  }
}
