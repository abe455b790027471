package once;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

class OnceTest {
  abstract static class Cases {
    @Test
    void bottom() {
      assertEquals(11, Initialisers.Bottom.value);
    }

    @Test
    void top() {
      assertEquals(11, Initialisers.Top.value);
    }

    @Test
    void inherited() {
      assertEquals(12, Initialisers.Child.value);
    }

    @Test
    void constant() {
      assertEquals(13, Initialisers.Level.LOW.value);
    }

    @Test
    void ofInterface() {
      assertEquals(14, Initialisers.Bounded.MOST);
    }

    @Test
    void holder() {
      assertEquals(15, Initialisers.held());
    }

    @Test
    void registered() throws Exception {
      Class.forName("once.Initialisers$Driver");
      assertEquals(List.of(28), Shared.DRIVERS);
    }

    @Test
    void lazy() {
      assertEquals(16, Memos.instance().value);
    }

    @Test
    void map() {
      assertEquals(17, Memos.map());
    }

    @Test
    void computed() {
      assertEquals(18, Memos.computed());
    }

    @Test
    void array() {
      assertEquals(19, Memos.array());
    }

    @Test
    void reference() {
      assertEquals(20, Memos.reference());
    }

    @Test
    void local() {
      assertEquals(21, Memos.local());
    }

    @Test
    void byClass() {
      assertEquals(22, Memos.byClass());
    }

    @Test
    void box() {
      assertEquals(23, Memos.box());
    }

    @Test
    void flag() {
      assertEquals(24, Memos.flag());
    }

    @Test
    void helper() {
      assertEquals(25, Memos.helper());
    }

    @Test
    void elsewhere() {
      assertEquals(26, Memos.elsewhere());
    }

    @Test
    void nested() {
      assertEquals(27, Memos.nested());
    }

    @Test
    void part() {
      assertEquals(29, Memos.instance().part().value());
    }

    @Test
    void memoised() {
      assertEquals(30, Memos.memoised());
    }

    @Test
    void recursive() {
      assertEquals(33, Memos.steps(2));
    }
  }

  @Nested
  class First extends Cases {}

  @Nested
  class Second extends Cases {}
}
