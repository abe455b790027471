package dev.tsr.it.safety;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The figures of each kind of edit, and all that went wrong. */
final class Tally {
  final List<String> problems = new ArrayList<>();
  private final Map<String, Row> rows = new TreeMap<>();
  private int weighed;
  private int caughtByQuick;
  private double quickMillis;
  private double affectedMillis;

  private static final class Row {
    final Set<String> distinct = new HashSet<>();
    int edits;
    int breaking;
    int missed;
    double shares;
  }

  /** The share is that of the tests which {@code affected} ran. */
  void add(Edit edit, boolean broke, boolean missed, double share) {
    for (String kind : List.of(edit.kind(), "~ all")) {
      Row row = rows.computeIfAbsent(kind, key -> new Row());
      row.edits++;
      row.shares += share;
      row.missed += missed ? 1 : 0;
      if (broke) {
        row.breaking++;
        row.distinct.add(edit.name());
      }
    }
  }

  /** For an edit that breaks a test: whether {@code quick} fails, and each mode's time in tests. */
  void addQuick(boolean caught, double millis, double ofAffected) {
    weighed++;
    caughtByQuick += caught ? 1 : 0;
    quickMillis += millis;
    affectedMillis += ofAffected;
  }

  void problem(String text) {
    System.out.println(text);
    problems.add(text);
  }

  int breaking() {
    return rows.getOrDefault("~ all", new Row()).breaking;
  }

  @Override
  public String toString() {
    StringBuilder table =
        new StringBuilder("kind                edits breaking distinct missed  tests run\n");
    rows.forEach(
        (kind, row) ->
            table.append(
                "%-18s %6d %8d %8d %6d %9.1f%%\n"
                    .formatted(
                        kind,
                        row.edits,
                        row.breaking,
                        row.distinct.size(),
                        row.missed,
                        100 * row.shares / row.edits)));
    if (weighed > 0) {
      table.append(
          "quick fails %d of %d failing builds, in %.0f%% of affected's time in tests\n"
              .formatted(caughtByQuick, weighed, 100 * quickMillis / affectedMillis));
    }
    return table.toString();
  }
}
