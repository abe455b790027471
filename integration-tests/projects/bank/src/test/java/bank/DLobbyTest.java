package bank;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class DLobbyTest {
  @Test
  void welcomes() {
    assertEquals("hello", Lobby.welcome());
  }
}
