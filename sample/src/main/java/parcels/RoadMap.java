package parcels;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.PriorityQueue;
import java.util.Set;

/** Numbered junctions, and the minutes that the roads between them take. */
public final class RoadMap {
  private record Leg(int to, int minutes) {}

  private final Map<Integer, List<Leg>> roads = new HashMap<>();

  public RoadMap oneWay(int from, int to, int minutes) {
    if (minutes < 0) {
      throw new IllegalArgumentException("a road cannot take negative time");
    }
    roads.computeIfAbsent(from, junction -> new ArrayList<>()).add(new Leg(to, minutes));
    return this;
  }

  public RoadMap twoWay(int from, int to, int minutes) {
    return oneWay(from, to, minutes).oneWay(to, from, minutes);
  }

  /** The quickest journey, by Dijkstra's algorithm. */
  public OptionalInt minutes(int from, int to) {
    PriorityQueue<Leg> frontier = new PriorityQueue<>(Comparator.comparingInt(Leg::minutes));
    Set<Integer> settled = new HashSet<>();
    frontier.add(new Leg(from, 0));
    while (!frontier.isEmpty()) {
      Leg here = frontier.remove();
      if (here.to() == to) {
        return OptionalInt.of(here.minutes());
      }
      if (settled.add(here.to())) {
        for (Leg road : roads.getOrDefault(here.to(), List.of())) {
          frontier.add(new Leg(road.to(), here.minutes() + road.minutes()));
        }
      }
    }
    return OptionalInt.empty();
  }
}
