package basket;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.cucumber.java.en.Then;

public class Steps {
  @Then("adding to {int} gives {int}")
  public void adding(int before, int after) {
    assertEquals(after, new Basket().add(before));
  }
}
