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
    return table.toString();
  }
}
