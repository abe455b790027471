package dev.tsr.it.harness;

import java.util.concurrent.Callable;

/** Spares tests from declaring exceptions that can only mean a broken machine. */
public final class Io {
  private Io() {}

  public interface Action {
    void run() throws Exception;
  }

  public static <T> T get(Callable<T> call) {
    try {
      return call.call();
    } catch (RuntimeException e) {
      throw e;
    } catch (Exception e) {
      throw new IllegalStateException(e);
    }
  }

  public static void run(Action action) {
    get(
        () -> {
          action.run();
          return null;
        });
  }
}
