package dev.tsr.agent.framework;

import java.lang.reflect.Method;

/** Asks objects whose classes the agent cannot name, and which may not be public. */
public final class Getters {
  private Getters() {}

  /** Calls each getter on the result of the one before. */
  public static Object get(Object start, String... getters) throws ReflectiveOperationException {
    Object found = start;
    for (String name : getters) {
      Method getter = found.getClass().getMethod(name);
      getter.setAccessible(true);
      found = getter.invoke(found);
    }
    return found;
  }
}
