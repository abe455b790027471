package bank;

class Lobby {
  static String greeting = "hello";

  static String welcome() {
    return greeting;
  }
}
