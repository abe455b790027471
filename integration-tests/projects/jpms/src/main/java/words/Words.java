package words;

public final class Words {
  public String shout(String text) {
    return text + "!";
  }

  public String ask(String text) {
    return text + "?";
  }
}
