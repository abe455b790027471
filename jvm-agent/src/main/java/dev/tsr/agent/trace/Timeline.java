package dev.tsr.agent.trace;

import java.util.List;

/**
 * Decides whose work each stretch between two events was. {@code around} begins with the scope of
 * the whole JVM. Stretches of different threads overlap, and each gets all that ran meanwhile.
 */
final class Timeline {
  private final Moment start = new Moment();

  /** Where a thread that inherits nothing begins: no work from before is still under way. */
  private volatile Moment quiet = start;

  private final ThreadLocal<Moment> lastEvent =
      new InheritableThreadLocal<Moment>() {
        @Override
        protected Moment initialValue() {
          return quiet;
        }
      };

  final ClassScope outside = new ClassScope(null, -1, start);

  Timeline() {
    outside.isSetUp = true;
  }

  /** Ends a stretch that was the work of the innermost scope, unless something runs within it. */
  Moment leaveToSurroundings(List<ClassScope> around, Moment now) {
    for (ClassScope scope : around) {
      if (scope.openWithin == 0) {
        scope.take(scope.since, now);
        scope.isSetUp = true;
        lastEvent.set(now);
      }
    }
    if (outside.openWithin == 0) {
      quiet = now;
    }
    return now;
  }

  /**
   * Ends a stretch that prepared something, and returns when it began. No framework marks the end
   * of a class's set-up, so its first stretch is the class's own.
   */
  Moment claim(List<ClassScope> around, Moment now) {
    Moment from = lastEvent.get();
    for (ClassScope scope : around) {
      if (!scope.isSetUp) {
        scope.take(scope.since, now);
        scope.isSetUp = true;
        from = now;
      } else if (from.isBefore(scope.start)) {
        from = scope.start;
      }
    }
    lastEvent.set(now);
    return from;
  }

  /** Whether all that this thread did since its last event came after {@code moment}. */
  boolean isCoveredBy(Moment moment) {
    return !lastEvent.get().isBefore(moment);
  }

  void enter(List<ClassScope> around, Moment now) {
    for (ClassScope scope : around) {
      scope.openWithin++;
    }
    lastEvent.set(now);
  }

  void leave(List<ClassScope> around, Moment now) {
    for (ClassScope scope : around) {
      scope.openWithin--;
      scope.since = now;
    }
    lastEvent.set(now);
  }
}
