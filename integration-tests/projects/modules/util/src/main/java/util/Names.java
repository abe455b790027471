package util;

public class Names {
  public String initial(String name) {
    return name.substring(0, 1);
  }
}
