package dev.tsr.agent.hook;

import java.util.function.Consumer;

/** What to do when a site's method returns or throws. */
public interface Exit {
  Exit NONE = result -> result;

  /** What woven code passes for a site when its method throws. */
  String THROWN = "";

  /** Takes the result, which is null unless an object is returned, and gives the one to return. */
  Object exit(Object result) throws Exception;

  /** Called instead of {@link #exit} if the method throws. */
  default void threw() throws Exception {
    exit(null);
  }

  /** Runs {@code action}, telling it whether the method threw, and leaves the result as it is. */
  static Exit judging(Consumer<Boolean> action) {
    return new Exit() {
      @Override
      public Object exit(Object result) {
        action.accept(false);
        return result;
      }

      @Override
      public void threw() {
        action.accept(true);
      }
    };
  }

  /** Runs {@code action} and leaves the result as it is. */
  static Exit then(Runnable action) {
    return result -> {
      action.run();
      return result;
    };
  }
}
