package dev.tsr.agent.trace.boot;

/** What the JDK's woven methods call. It becomes part of {@code java.lang}, as the probe does. */
public abstract class TsrHooks {
  private static TsrHooks observer;

  /** Must come before any method is woven. */
  public static void start(TsrHooks hooks) {
    observer = hooks;
  }

  public static void tell(Object subject, Object detail, Object context, int signal) {
    passOn(subject, detail, context, signal);
  }

  // Being private, it is not inlined, and nor is the observer, into each caller of the JDK.
  private static void passOn(Object subject, Object detail, Object context, int signal) {
    observer.observe(signal, subject, detail, context);
  }

  /** Keeps the hooks' own work from a test's security manager, which may count or refuse it. */
  public static SecurityManager unlessObserving(SecurityManager manager) {
    return manager == null || observer.isObserving() ? null : manager;
  }

  protected abstract void observe(int signal, Object subject, Object detail, Object context);

  /** Whether this thread is inside {@link #observe}. */
  protected abstract boolean isObserving();
}
