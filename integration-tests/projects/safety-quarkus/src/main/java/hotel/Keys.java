package hotel;

final class Keys {
  private Keys() {}

  static String label(int floor, int door) {
    return floor == 0 ? "G" + door : "" + (floor * 100 + door);
  }
}
