package parcels;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** A driver's stops in order, from the first and back to it. */
public record Round(List<Stop> stops) {
  public record Stop(double x, double y) {
    double to(Stop other) {
      return Math.hypot(x - other.x, y - other.y);
    }
  }

  public double length() {
    double length = 0;
    for (int i = 0; i < stops.size(); i++) {
      length += stops.get(i).to(stops.get((i + 1) % stops.size()));
    }
    return length;
  }

  /** Reverses stretches of the round for as long as one shortens it, so that no legs cross. */
  public Round untangled() {
    List<Stop> order = new ArrayList<>(stops);
    boolean shortened = true;
    while (shortened) {
      shortened = false;
      for (int first = 1; first < order.size(); first++) {
        for (int last = first + 1; last < order.size(); last++) {
          if (gainOfReversing(order, first, last) > 1e-9) {
            Collections.reverse(order.subList(first, last + 1));
            shortened = true;
          }
        }
      }
    }
    return new Round(order);
  }

  private static double gainOfReversing(List<Stop> order, int first, int last) {
    Stop before = order.get(first - 1);
    Stop after = order.get((last + 1) % order.size());
    double now = before.to(order.get(first)) + order.get(last).to(after);
    return now - before.to(order.get(last)) - order.get(first).to(after);
  }
}
