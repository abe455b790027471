package dev.tsr.agent.listen;

import java.util.function.Consumer;

/** What the adapters report of the contexts, databases and containers that tests share. */
public interface FixtureListener {
  /** What later contexts start from is built; the result is to be run when it is. */
  Runnable contextBuilding();

  /** A shared context starts; the result is to be run when it has. */
  Runnable contextStarting(String name, String className);

  void contextUsed(String name, String className);

  /**
   * A singleton is made, which may stay in a shared context; the result is to be run when it is.
   */
  Runnable beanStarting();

  /** A singleton has been given its dependencies, and has been initialised. */
  void beanMade(Object bean);

  /** An object of this type is a mock. {@code maker} is a class of the library that made it. */
  void mockMade(Class<?> maker, Class<?> type);

  /** Until {@code scope} is closed, a class or a singleton is mocked for all code. */
  void mockOpened(Class<?> maker, Object scope, Object mocked);

  /** State that a library keeps, which {@code words} name for the user, is read or is changed. */
  void stateUsed(String words, boolean isChanged);

  /** {@code sql} has only a statement's words. It is reported again when it is committed. */
  void statementRan(String database, String sql, boolean updates, boolean isCommitted);

  /** A container starts; the result is to be given it when it has. */
  Consumer<Service> serviceStarting();

  void serviceUsed(String image, boolean isChanged);
}
