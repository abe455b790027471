package parcels;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.OptionalInt;
import java.util.Random;
import org.junit.jupiter.api.Test;

class RoadMapTest {
  private final RoadMap map = new RoadMap();

  @Test
  void stayingPutTakesNoTime() {
    assertEquals(OptionalInt.of(0), map.minutes(1, 1));
  }

  @Test
  void aQuickDetourBeatsASlowRoad() {
    assertEquals(
        OptionalInt.of(7), map.twoWay(1, 3, 20).twoWay(1, 2, 3).twoWay(2, 3, 4).minutes(1, 3));
  }

  @Test
  void aOneWayStreetLeadsNowhereBackwards() {
    assertEquals(OptionalInt.empty(), map.oneWay(1, 2, 5).minutes(2, 1));
  }

  @Test
  void negativeTimesAreRefused() {
    assertThrows(IllegalArgumentException.class, () -> map.oneWay(1, 2, -1));
  }

  @Test
  void everyJourneyInATownTakesAsLongAsTheWayBack() {
    int junctions = 200;
    Random random = new Random(2);
    for (int junction = 1; junction < junctions; junction++) {
      map.twoWay(junction, junction - 1, 1 + random.nextInt(9));
      map.twoWay(junction, random.nextInt(junctions), 5 + random.nextInt(30));
    }
    for (int from = 0; from < junctions; from++) {
      for (int to = 0; to < from; to++) {
        assertEquals(map.minutes(from, to).orElseThrow(), map.minutes(to, from).orElseThrow());
      }
    }
  }
}
