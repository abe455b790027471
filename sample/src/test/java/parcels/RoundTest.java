package parcels;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import parcels.Round.Stop;

class RoundTest {
  private final Round crossed =
      new Round(List.of(new Stop(0, 0), new Stop(3, 4), new Stop(3, 0), new Stop(0, 4)));

  @Test
  void theWayHomeCounts() {
    assertEquals(18, crossed.length(), 1e-9);
  }

  @Test
  void crossingLegsAreUndone() {
    assertEquals(14, crossed.untangled().length(), 1e-9);
  }

  @Test
  void theDepotStaysFirst() {
    assertEquals(new Stop(0, 0), crossed.untangled().stops().get(0));
  }

  @Test
  void stopsOnARingRoadAreVisitedAroundIt() {
    List<Stop> stops = new ArrayList<>();
    for (int degrees = 0; degrees < 360; degrees++) {
      stops.add(new Stop(Math.cos(Math.toRadians(degrees)), Math.sin(Math.toRadians(degrees))));
    }
    Collections.shuffle(stops, new Random(3));
    assertEquals(2 * Math.PI, new Round(stops).untangled().length(), 1e-3);
  }

  @Test
  void aCityRoundKeepsEveryStopAndShrinksToATenth() {
    Random random = new Random(4);
    Round round =
        new Round(
            Stream.generate(() -> new Stop(random.nextDouble(), random.nextDouble()))
                .limit(2000)
                .toList());
    Round untangled = round.untangled();
    assertEquals(Set.copyOf(round.stops()), Set.copyOf(untangled.stops()));
    assertTrue(untangled.length() < round.length() / 10);
  }
}
