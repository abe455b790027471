package dev.tsr.agent.trace;

import java.util.Set;

/** Is told when shared state comes into being, and when to look for changes to it. */
public interface StateObserver {
  /** Whether the static fields of a library's class count as the project's do. */
  boolean watchesInLibrary(String className);

  /** Such a class, or one of the project, is being defined. */
  void defined(String className, ClassLoader loader, byte[] bytes);

  /** The static initialiser of a class is about to return. */
  void initialised(String className, Object type);

  /** A memo has kept {@code value}. */
  void kept(Object value);

  /** A singleton of a shared context has been made. */
  void beanMade(Object bean);

  /** An object of this type is a mock. {@code maker} is a class of the library that made it. */
  void mockMade(Class<?> maker, Class<?> type);

  /** Until {@code scope} is closed, a class or a singleton is mocked for all code. */
  void mockOpened(Class<?> maker, Object scope, Object mocked);

  /** A shared context has started. What it did to its beans until now is no change. */
  void contextStarted();

  /** From now on it remembers how things stand at this moment, or else nothing. */
  void remember(boolean remembers);

  /** The roots that have changed since then, and are again as they were. */
  Set<String> restored();

  /** The run of a test class has ended. It takes a binary name. */
  void classEnded(String name);

  /** Whether a root is known to reach an object. */
  boolean isShared(Object object);

  /** Whether this thread is looking at the heap, which may load classes that no test uses. */
  boolean isLooking();

  /** Hits a slot for each change since the last look. */
  void look(Look look);

  /** What follows a look. */
  enum Look {
    /** A test, which may go on to use the objects that it has been given so far. */
    BEFORE_MORE_OF_A_TEST,
    BETWEEN_TESTS,
    /** Another class. All that was used since the last such look is compared once more. */
    AFTER_A_CLASS
  }
}
