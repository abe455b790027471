package dispatch;

import com.google.gson.stream.JsonWriter;
import java.io.StringWriter;
import java.util.ArrayList;

class Shapes {
  interface Named {
    default String name() {
      return "shape";
    }
  }

  interface Round extends Named {
    int radius();
  }

  static class Shape implements Named {
    static int count = 1;

    int sides() {
      return 0;
    }

    static int kind() {
      return 1;
    }
  }

  static class Polygon extends Shape {}

  static class Square extends Polygon {}

  static class Plain {}

  static class Bag extends ArrayList<String> {}

  static class Writer extends JsonWriter {
    Writer() {
      super(new StringWriter());
    }
  }

  static class Quiet {
    static int one() {
      return 1;
    }
  }

  static final Shape UNIT = new Square();
  static final Named CIRCLE = (Round) () -> 1;
}
