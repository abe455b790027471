package hotel;

import static io.restassured.RestAssured.get;
import static io.restassured.RestAssured.post;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.quarkus.test.junit.QuarkusTest;
import org.junit.jupiter.api.Test;

@QuarkusTest
class RequestsTest {
  @Test
  void showsARoom() {
    assertEquals("Attic: 95", get("/rooms/1").asString());
    assertEquals("none", get("/rooms/9").asString());
  }

  @Test
  void countsRoomsForAFamily() {
    assertEquals("1", get("/rooms/for/3").asString());
  }

  @Test
  void showsTheSign() {
    assertEquals("open", get("/desk").asString());
  }

  @Test
  void hasNoCellar() {
    assertEquals(404, get("/cellar").statusCode());
  }

  @Test
  void checksIn() {
    assertEquals(204, post("/desk/Ada").statusCode());
  }
}
