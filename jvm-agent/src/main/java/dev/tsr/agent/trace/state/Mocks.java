package dev.tsr.agent.trace.state;

import java.lang.reflect.Method;
import java.util.Collection;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;

/** Asks one copy of Mockito what its mocks have been taught, and which calls they remember. */
final class Mocks {
  /** Where a generated class keeps its handler, which each reset replaces. */
  static final String HANDLER = "mockitoInterceptor";

  private static final Object[] NO_MOCK = {};

  /** For each class of which a mock was made, the Mockito that made it. */
  private static final Map<Class<?>, Mocks> MAKERS =
      Collections.synchronizedMap(new WeakHashMap<>());

  private static final ClassValue<Mocks> COPIES =
      new ClassValue<Mocks>() {
        @Override
        protected Mocks computeValue(Class<?> ofMockito) {
          try {
            return new Mocks(ofMockito.getClassLoader());
          } catch (ReflectiveOperationException beforeMockito2) {
            return null;
          }
        }
      };

  private final Method details;
  private final Method isMock;
  private final Method stubbings;
  private final Method calls;

  private Mocks(ClassLoader loader) throws ReflectiveOperationException {
    Class<?> mockito = Class.forName("org.mockito.Mockito", false, loader);
    details = mockito.getMethod("mockingDetails", Object.class);
    isMock = details.getReturnType().getMethod("isMock");
    stubbings = details.getReturnType().getMethod("getStubbings");
    calls = details.getReturnType().getMethod("getInvocations");
  }

  /** The copy that has this class of Mockito's, or null if it is too old to be asked. */
  static Mocks with(Class<?> ofMockito) {
    return COPIES.get(ofMockito);
  }

  /** Null if no mock of the class was made. */
  static Mocks ofMocked(Class<?> type) {
    return MAKERS.get(type);
  }

  /** Returns whether it is the first mock of its class. */
  boolean made(Class<?> type) {
    return MAKERS.put(type, this) == null;
  }

  /** It is the same for all mocks that are new or were reset, and null if it cannot be told. */
  Object[] memoryOf(Object object) {
    try {
      Object mock = details.invoke(null, object);
      return (Boolean) isMock.invoke(mock)
          ? new Object[] {digest(stubbings.invoke(mock)) + digest(calls.invoke(mock))}
          : NO_MOCK;
    } catch (ReflectiveOperationException torn) {
      return null;
    }
  }

  /** By identity, since comparing calls would run the code of their arguments. */
  private static long digest(Object items) {
    long sum = 0;
    for (Object item : (Collection<?>) items) {
      sum += 1L + System.identityHashCode(item);
    }
    return sum;
  }
}
