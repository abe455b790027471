package once;

class Initialisers {
  static class Bottom {
    static int value = Seeds.deep();
  }

  static class Middle {
    static int value = Bottom.value;
  }

  static class Top {
    static int value = Middle.value;
  }

  static class Parent {
    static int value = Seeds.inherited();
  }

  static class Child extends Parent {}

  enum Level {
    LOW(Seeds.constant());
    final int value;

    Level(int value) {
      this.value = value;
    }
  }

  interface Limits {
    int MOST = Seeds.ofInterface();
  }

  static class Bounded implements Limits {}

  static class Holder {
    static final int VALUE = Seeds.holder();
  }

  static class Driver {
    static {
      Shared.DRIVERS.add(Seeds.registered());
    }
  }

  static int held() {
    return Holder.VALUE;
  }
}
