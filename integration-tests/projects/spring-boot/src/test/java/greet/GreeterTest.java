package greet;

import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;

@SpringBootTest
class GreeterTest {
  @Autowired Greeter greeter;

  @Test
  void greetsInSomeLanguage() {
    assertTrue(greeter.greet("you").endsWith(", you"));
    assertTrue(greeter.languages() > 0);
  }
}
