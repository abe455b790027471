package words;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class WordsTest {
  private final Words words = new Words();

  @Test
  void shouts() {
    assertEquals("a!", words.shout("a"));
  }

  @Test
  void shoutsAQuestionInItsModule() {
    assertEquals("a?!", words.shout(words.ask("a")));
    assertEquals("words", Words.class.getModule().getName());
  }
}
