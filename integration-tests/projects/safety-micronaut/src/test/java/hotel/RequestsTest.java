package hotel;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.micronaut.http.HttpRequest;
import io.micronaut.http.client.HttpClient;
import io.micronaut.http.client.annotation.Client;
import io.micronaut.http.client.exceptions.HttpClientResponseException;
import io.micronaut.test.extensions.junit5.annotation.MicronautTest;
import jakarta.inject.Inject;
import org.junit.jupiter.api.Test;

@MicronautTest
class RequestsTest {
  @Inject
  @Client("/")
  HttpClient client;

  @Test
  void showsARoom() {
    assertEquals("Attic: 95", get("/rooms/1"));
    assertEquals("none", get("/rooms/9"));
  }

  @Test
  void countsRoomsForAFamily() {
    assertEquals("1", get("/rooms/for/3"));
  }

  @Test
  void showsTheSign() {
    assertEquals("open", get("/desk"));
  }

  @Test
  void hasNoCellar() {
    assertThrows(HttpClientResponseException.class, () -> get("/cellar"));
  }

  @Test
  void checksIn() {
    assertEquals("welcome", client.toBlocking().retrieve(HttpRequest.POST("/desk/Ada", "")));
  }

  private String get(String path) {
    return client.toBlocking().retrieve(path);
  }
}
