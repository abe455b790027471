package dev.tsr.agent.trace.jdk;

import java.util.Map;

/** Knows the libraries that only copy settings, to look them up later. */
final class Copiers extends ClassValue<String[]> {
  private final Stack stack;
  private final Map<String, String[]> known;

  Copiers(Stack stack, Map<String, String[]> known) {
    this.stack = stack;
    this.known = known;
  }

  /** If a known copier is walking the settings, how the names that it looks up begin; else null. */
  String[] copied() {
    for (Class<?> type : stack.classes()) {
      Role role = stack.roleOf(type);
      String[] names = role == Role.PROJECT ? null : get(type);
      if (names != null || role == Role.PROJECT || role == Role.LIBRARY || role == Role.FRAMEWORK) {
        return names;
      }
    }
    return null;
  }

  /** Whether the copier at work is one whose walk has told all that it looks for. */
  boolean isSearching() {
    String[] names = copied();
    return names != null && names.length > 0;
  }

  /** Whether Commons Lang, or a shaded copy of it, is putting properties into its constants. */
  boolean isKeepingProperties() {
    for (Class<?> type : stack.classes()) {
      if (type.getName().endsWith(".SystemUtils") && type.getName().contains(".commons.lang")) {
        return true;
      }
    }
    return false;
  }

  @Override
  protected String[] computeValue(Class<?> type) {
    for (Map.Entry<String, String[]> row : known.entrySet()) {
      if (type.getName().startsWith(row.getKey())) {
        return row.getValue();
      }
    }
    return null;
  }
}
