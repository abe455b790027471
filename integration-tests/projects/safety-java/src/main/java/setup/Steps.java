package setup;

/** Each method is called by one kind of set-up. */
public class Steps {
  enum Colour {
    RED,
    BLUE
  }

  static int beforeAll() {
    return 41;
  }

  static int afterAll() {
    return 42;
  }

  static int arguments() {
    return 43;
  }

  static int stored() {
    return 44;
  }

  static int put() {
    return 45;
  }

  static int suite() {
    return 46;
  }

  static int parameters() {
    return 47;
  }

  static int rule() {
    return 48;
  }

  static int ordered() {
    return 49;
  }

  static int instance() {
    return 50;
  }

  static int dynamic() {
    return 51;
  }

  static boolean enabled() {
    return false;
  }
}
