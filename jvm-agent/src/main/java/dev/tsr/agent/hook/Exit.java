package dev.tsr.agent.hook;

/** What to do when a site's method returns or throws. */
public interface Exit {
  Exit NONE = result -> result;

  /** Takes the result, which is null unless an object is returned, and gives the one to return. */
  Object exit(Object result) throws Exception;

  /** Runs {@code action} and leaves the result as it is. */
  static Exit then(Runnable action) {
    return result -> {
      action.run();
      return result;
    };
  }
}
