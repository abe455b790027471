package shop;

public abstract class Counted {
  protected int left;
}
