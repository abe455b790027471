package shop;

@Audited
public class Label {
  public String of(String name) {
    return "[" + name + "]";
  }
}
