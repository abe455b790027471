package dev.tsr.agent.framework.jdbc;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Leaves the values out of statements, since they are endless and may be secret. What stays are the
 * words in lower case, and the marks {@code . ; (}, with a space after each.
 */
final class SqlWords {
  /** Stands for a statement that may do anything. */
  static final String UNKNOWN = "";

  private static final Pattern PART =
      Pattern.compile(
          "([\\p{L}_][\\p{L}\\p{N}_$]*+|[.;(])|'([^']*+)'|\"([^\"]*+)\"|--[^\\n]*+|(?s:/\\*.*?\\*/)"
              + "|(?s:\\$(\\p{L}*+)\\$.*?\\$\\4\\$)");

  private static final Pattern NOT_OF_A_NAME = Pattern.compile("[^\\p{L}\\p{N}_$]");
  private static final int MOST_DISTINCT = 20_000;
  private static final int MOST_RECENT = 2_000;
  private static final int LONGEST = 20_000;

  private final Map<String, String> recent = new HashMap<>();
  private final Set<String> distinct = new HashSet<>();

  synchronized String of(String sql) {
    String words = recent.get(sql);
    if (words == null) {
      // Databases disagree on whether such a quote ends a text.
      words = sql == null || sql.contains("\\'") ? UNKNOWN : wordsOf(sql);
      if (words.length() > LONGEST
          || distinct.size() == MOST_DISTINCT && !distinct.contains(words)) {
        return UNKNOWN;
      }
      distinct.add(words);
      if (recent.size() == MOST_RECENT) {
        recent.clear();
      }
      if (sql != null && sql.length() < LONGEST) {
        recent.put(sql, words);
      }
    }
    return words;
  }

  /** A table that could not be created may have been there already. */
  static String failed(String words) {
    return words.replaceAll("create (\\w+ )*?table ", "$0if not exists ");
  }

  private static String wordsOf(String sql) {
    StringBuilder words = new StringBuilder();
    String last = "";
    for (Matcher part = PART.matcher(sql); part.find(); ) {
      String word = part.group(1);
      if (part.start(3) >= 0 && !last.equalsIgnoreCase("password")) {
        word = NOT_OF_A_NAME.matcher(part.group(3)).replaceAll("_");
      } else if (part.start(2) >= 0 && last.equals("(") && namesSequence(words)) {
        word = wordsOf(part.group(2)).trim();
      }
      // Each row of an insert opens a bracket.
      if (word != null && !(word.equals("(") && last.equals("("))) {
        last = word;
        words.append(word.toLowerCase(Locale.ROOT)).append(' ');
      }
    }
    return words.toString();
  }

  private static boolean namesSequence(StringBuilder words) {
    String end = words.substring(Math.max(0, words.length() - "nextval ( ".length()));
    return end.endsWith("nextval ( ") || end.endsWith("currval ( ") || end.endsWith("setval ( ");
  }
}
