package setup;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(Server.class)
class ClientTest {
  @Test
  void connects(int port, int id) {
    assertEquals(List.of(45, 44), List.of(port, id));
  }
}
