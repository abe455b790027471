package greet;

import java.util.List;
import org.springframework.stereotype.Service;

@Service
public class Greeter {
  private final List<Language> languages;

  Greeter(List<Language> languages) {
    this.languages = languages;
  }

  public String greet(String name) {
    return languages.get(0).hello + ", " + name;
  }

  public int languages() {
    return languages.size();
  }
}
