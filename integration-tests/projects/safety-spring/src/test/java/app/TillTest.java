package app;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.context.ApplicationContext;

@SpringBootTest
class TillTest {
  @Autowired ApplicationContext context;
  @Autowired Till till;

  @Test
  void rules() {
    assertEquals(1, till.weight());
  }

  @Test
  void rate() {
    assertEquals(1, till.rate);
  }

  @Test
  void started() {
    assertEquals(62, till.started);
  }

  @Test
  void limit() {
    assertEquals(61, context.getBean(Application.Limit.class).value());
  }

  @Test
  void bound() {
    assertEquals("corner", context.getBean(Application.Shop.class).name());
  }

  @Test
  void lazyComponent() {
    assertEquals(63, context.getBean(Late.class).value);
  }

  @Test
  void lazyBean() {
    assertEquals("welcome", context.getBean("banner").toString());
  }
}
