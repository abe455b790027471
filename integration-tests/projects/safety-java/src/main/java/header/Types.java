package header;

import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.util.ArrayList;

class Types {
  @Retention(RetentionPolicy.RUNTIME)
  @Inherited
  @interface Table {
    String value() default "plain";
  }

  @Retention(RetentionPolicy.RUNTIME)
  @interface Column {
    int width() default 8;
  }

  interface Marker {}

  @Table
  static class Base {}

  static class Derived extends Base {
    @Column int id;
  }

  static class Marked implements Marker {}

  static class Names extends ArrayList<String> {}

  static class Refusal extends IllegalStateException {}

  static final Object SHARED = new Marked();

  static void refuse() {
    throw new Refusal();
  }
}
