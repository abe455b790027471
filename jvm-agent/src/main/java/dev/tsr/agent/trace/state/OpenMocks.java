package dev.tsr.agent.trace.state;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Mocks of static methods, constructors and Kotlin's objects, which act on all code until closed.
 */
final class OpenMocks {
  /** The engine takes every test for a reader of this. */
  static final String ROOT = "named the static mocks";

  private final Set<Scope> scopes = ConcurrentHashMap.newKeySet();

  void add(Mocks maker, Object scope, Object mocked) {
    scopes.add(new Scope(maker, scope, mocked));
  }

  /** Those that are open, each with what it remembers. */
  Map<Object, Object> state() {
    Map<Object, Object> state = new HashMap<>();
    for (Scope it : scopes) {
      try {
        if (it.maker.isOpen(it.scope, it.mocked)) {
          state.put(it, it.maker.digestOf(it.mocked));
        } else {
          scopes.remove(it);
        }
      } catch (ReflectiveOperationException torn) {
        state.put(it, new Object());
      }
    }
    return state;
  }

  private static final class Scope {
    final Mocks maker;
    final Object scope;
    final Object mocked;

    Scope(Mocks maker, Object scope, Object mocked) {
      this.maker = maker;
      this.scope = scope;
      this.mocked = mocked;
    }
  }
}
