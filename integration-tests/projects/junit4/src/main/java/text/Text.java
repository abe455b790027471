package text;

public final class Text {
  public String trim(String text) {
    return text.trim();
  }

  public String quote(String text) {
    return "'" + text + "'";
  }

  public String pad(String text) {
    return " " + text;
  }

  public String twice(String text) {
    return text + text;
  }

  public int length(String text) {
    return text.length();
  }

  public char first(String text) {
    return text.charAt(0);
  }
}
