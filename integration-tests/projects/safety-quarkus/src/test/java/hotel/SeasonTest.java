package hotel;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.quarkus.test.junit.QuarkusTest;
import io.quarkus.test.junit.QuarkusTestProfile;
import io.quarkus.test.junit.TestProfile;
import jakarta.inject.Inject;
import java.util.Map;
import org.junit.jupiter.api.Test;

@QuarkusTest
@TestProfile(SeasonTest.Summer.class)
class SeasonTest {
  @Inject Prices prices;

  @Test
  void summerCostsMore() {
    assertEquals(115, prices.stay(1));
  }

  public static class Summer implements QuarkusTestProfile {
    @Override
    public Map<String, String> getConfigOverrides() {
      return Map.of("hotel.rate", "100");
    }
  }
}
