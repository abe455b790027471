package dev.tsr.agent.trace.state;

import java.util.Collection;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArraySet;

/** Asks one copy of a mocking library what its mocks have been taught, and what they remember. */
abstract class Mocks {
  /** For each class, the libraries that have made a mock of it. */
  private static final ClassValue<Set<Mocks>> MAKERS =
      new ClassValue<Set<Mocks>>() {
        @Override
        protected Set<Mocks> computeValue(Class<?> mocked) {
          return new CopyOnWriteArraySet<>();
        }
      };

  private static final ClassValue<Mocks> COPIES =
      new ClassValue<Mocks>() {
        @Override
        protected Mocks computeValue(Class<?> maker) {
          ClassLoader loader = maker.getClassLoader();
          try {
            return maker.getName().startsWith("io.mockk.")
                ? new MockkMocks(loader)
                : new MockitoMocks(loader);
          } catch (ReflectiveOperationException unknownRelease) {
            return new Unreadable(unknownRelease);
          }
        }
      };

  /** The copy that has this class. */
  static Mocks with(Class<?> maker) {
    return COPIES.get(maker);
  }

  static boolean existOf(Class<?> type) {
    return !MAKERS.get(type).isEmpty();
  }

  /** It is the same for all mocks that are new or were reset, and null if it cannot be told. */
  static Object[] memoryOf(Object object) {
    long sum = 0;
    try {
      for (Mocks maker : MAKERS.get(object.getClass())) {
        sum += maker.digestOf(object);
      }
    } catch (ReflectiveOperationException torn) {
      return null;
    }
    return new Object[] {sum};
  }

  /** Returns whether it is this library's first mock of the class. */
  boolean made(Class<?> type) {
    return MAKERS.get(type).add(this);
  }

  /** Zero for an object that is no mock of this library's. */
  abstract long digestOf(Object object) throws ReflectiveOperationException;

  /** Whether what was mocked for all code, with this scope, still is. */
  abstract boolean isOpen(Object scope, Object mocked) throws ReflectiveOperationException;

  /** By identity, since comparing calls would run the code of their arguments. */
  static long digest(Object items) {
    long sum = 0;
    for (Object item : ((Collection<?>) items).toArray()) {
      sum += 1L + System.identityHashCode(item);
    }
    return sum;
  }

  /** A release that lacks what is asked for. Its mocks count as changed at every look. */
  private static final class Unreadable extends Mocks {
    private final ReflectiveOperationException cause;

    Unreadable(ReflectiveOperationException cause) {
      this.cause = cause;
    }

    @Override
    long digestOf(Object object) throws ReflectiveOperationException {
      throw cause;
    }

    @Override
    boolean isOpen(Object scope, Object mocked) throws ReflectiveOperationException {
      throw cause;
    }
  }
}
