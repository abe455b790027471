package dev.tsr.agent.trace.state;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Mockito's mocks of static methods and of constructors, which act on all code until closed. */
final class OpenMocks {
  /** The engine takes every test for a reader of this. */
  static final String ROOT = "named the static mocks";

  /** By their scopes, which are Mockito's own objects. */
  private final Map<Object, Class<?>> mocked = new ConcurrentHashMap<>();

  void add(Object scope, Class<?> type) {
    mocked.put(scope, type);
  }

  /** Those that are open, each with what it remembers. */
  Map<Object, List<Object>> state() {
    mocked.keySet().removeIf(OpenMocks::isClosed);
    Map<Object, List<Object>> state = new HashMap<>();
    mocked.forEach((scope, type) -> state.put(scope, memoryOf(scope, type)));
    return state;
  }

  private static boolean isClosed(Object scope) {
    try {
      return (Boolean) scope.getClass().getMethod("isClosed").invoke(scope);
    } catch (ReflectiveOperationException beforeMockito35) {
      return true;
    }
  }

  private static List<Object> memoryOf(Object scope, Class<?> type) {
    Object[] memory = Mocks.with(scope.getClass()).memoryOf(type);
    return memory == null ? null : Arrays.asList(memory);
  }
}
