package once;

/** Each method is called by one piece of work that is done once. */
class Seeds {
  static int deep() {
    return 11;
  }

  static int inherited() {
    return 12;
  }

  static int constant() {
    return 13;
  }

  static int ofInterface() {
    return 14;
  }

  static int holder() {
    return 15;
  }

  static int lazy() {
    return 16;
  }

  static int map() {
    return 17;
  }

  static int computed() {
    return 18;
  }

  static int array() {
    return 19;
  }

  static int reference() {
    return 20;
  }

  static int local() {
    return 21;
  }

  static int classValue() {
    return 22;
  }

  static int box() {
    return 23;
  }

  static int flag() {
    return 24;
  }

  static int helper() {
    return 25;
  }

  static int elsewhere() {
    return 26;
  }

  static int nested() {
    return 27;
  }

  static int registered() {
    return 28;
  }

  static int part() {
    return 29;
  }

  static int memoised() {
    return 30;
  }

  static int recursive() {
    return 31;
  }
}
