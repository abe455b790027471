package app;

class Seeds {
  static int limit() {
    return 61;
  }

  static int started() {
    return 62;
  }

  static int late() {
    return 63;
  }

  static String banner() {
    return "welcome";
  }

  static int plain() {
    return 64;
  }
}
