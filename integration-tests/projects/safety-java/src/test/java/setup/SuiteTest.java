package setup;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import org.junit.BeforeClass;
import org.junit.ClassRule;
import org.junit.Test;
import org.junit.rules.ExternalResource;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;
import org.junit.runners.Suite;

@RunWith(Suite.class)
@Suite.SuiteClasses({SuiteTest.Plain.class, SuiteTest.Rows.class})
public class SuiteTest {
  static int prepared;
  static int ruled;

  @ClassRule
  public static final ExternalResource RULE =
      new ExternalResource() {
        @Override
        protected void before() {
          ruled = Steps.rule();
        }
      };

  @BeforeClass
  public static void prepare() {
    prepared = Steps.suite();
  }

  public static class Plain {
    @Test
    public void prepared() {
      assertEquals(46, prepared);
    }

    @Test
    public void rule() {
      assertEquals(48, ruled);
    }
  }

  @RunWith(Parameterized.class)
  public static class Rows {
    @Parameterized.Parameter public int row;

    @Parameterized.Parameters
    public static List<Integer> rows() {
      return List.of(Steps.parameters());
    }

    @Test
    public void one() {
      assertEquals(47, row);
    }

    @Test
    public void two() {
      assertEquals(47, row);
    }
  }
}
