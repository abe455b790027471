package cache;

public class Door {
  private boolean open;

  public void open() {
    open = true;
  }

  public boolean isOpen() {
    return open;
  }
}
