package web;

import static org.springframework.test.web.servlet.request.MockMvcRequestBuilders.get;
import static org.springframework.test.web.servlet.result.MockMvcResultMatchers.content;
import static org.springframework.test.web.servlet.result.MockMvcResultMatchers.status;

import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.autoconfigure.web.servlet.AutoConfigureMockMvc;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.test.web.servlet.MockMvc;

@SpringBootTest
@AutoConfigureMockMvc
class RequestsTest {
  @Autowired MockMvc web;

  @Test
  void namesTheFirstBook() throws Exception {
    web.perform(get("/shelf/first")).andExpect(content().string("first: Emma"));
  }

  @Test
  void showsTheSign() throws Exception {
    web.perform(get("/door")).andExpect(content().string("open"));
  }

  @Test
  void hasNoCellar() throws Exception {
    web.perform(get("/cellar/7")).andExpect(status().isNotFound());
  }
}
