package web;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.autoconfigure.web.servlet.AutoConfigureMockMvc;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.context.ApplicationContext;
import org.springframework.data.repository.CrudRepository;
import org.springframework.util.ReflectionUtils;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerMapping;

/** None of these names the class of a controller or a repository. */
@SpringBootTest
@AutoConfigureMockMvc
class BeansTest {
  @Autowired ApplicationContext context;

  @Test
  void countsTheBooks() {
    assertEquals(2, context.getBean(CrudRepository.class).count());
  }

  @Test
  void theDoorDeletesNothing() {
    ReflectionUtils.doWithMethods(
        context.getBean("door").getClass(),
        method -> assertFalse(method.isAnnotationPresent(DeleteMapping.class)));
  }

  @Test
  void nothingIsPatched() {
    RequestMappingHandlerMapping all = context.getBean(RequestMappingHandlerMapping.class);
    assertFalse(all.getHandlerMethods().keySet().toString().contains("PATCH"));
  }
}
