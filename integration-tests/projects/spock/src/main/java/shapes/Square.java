package shapes;

public final class Square {
  public int area(int side) {
    return side * side;
  }

  public int perimeter(int side) {
    return 4 * side;
  }

  public int corners() {
    return 4;
  }
}
