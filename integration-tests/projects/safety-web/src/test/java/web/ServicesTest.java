package web;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.autoconfigure.web.servlet.AutoConfigureMockMvc;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.context.ApplicationContext;
import org.springframework.expression.spel.standard.SpelExpressionParser;
import org.springframework.transaction.IllegalTransactionStateException;

@SpringBootTest
@AutoConfigureMockMvc
class ServicesTest {
  @Autowired ApplicationContext context;

  @Test
  void hasABell() {
    assertEquals(1, context.getBean(Desk.class).bells);
  }

  @Test
  void greetsThroughAnExpression() {
    var greeting = new SpelExpressionParser().parseExpression("greet('you')");
    assertEquals("welcome", greeting.getValue(context.getBean("desk")));
  }

  @Test
  void nobodyPaysOutsideATransaction() {
    assertThrows(IllegalTransactionStateException.class, () -> context.getBean(Till.class).pay());
  }
}
