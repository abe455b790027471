package cache;

import java.util.HashMap;
import java.util.Map;

/** Remembers its answers for the life of the JVM, so one test changes what the next one runs. */
public class Squares {
  private static final Map<Integer, Integer> KNOWN = new HashMap<>();

  public int of(int n) {
    if (KNOWN.containsKey(n)) {
      return KNOWN.get(n);
    }
    KNOWN.put(n, n * n);
    return n * n;
  }
}
