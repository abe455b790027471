package greet;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;

@SpringBootTest
class LanguageTest {
  @Autowired Greeter greeter;

  @Test
  void isEnglish() {
    assertEquals("Hello, you", greeter.greet("you"));
  }

  @Test
  void isTheOnlyOne() {
    assertEquals(1, greeter.languages());
  }
}
