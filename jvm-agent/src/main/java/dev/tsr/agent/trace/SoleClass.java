package dev.tsr.agent.trace;

import dev.tsr.agent.listen.RunningClass;

/**
 * Follows the run of a top-level class for as long as no other does any work. What that run changes
 * and puts back, no other class can have seen.
 */
final class SoleClass {
  private final StateObserver state;
  private final Slots slots;
  private RunningClass run;

  SoleClass(StateObserver state, Slots slots) {
    this.state = state;
    this.slots = slots;
  }

  void started(RunningClass next) {
    if (next.name != null && !isWithin(next.name)) {
      run = next;
      state.remember(true);
    }
  }

  void worksFor(String className) {
    if (run != null && !isWithin(className)) {
      forget();
    }
  }

  /** Gives the class's scope a slot for each root that it has put back. */
  void finished(RunningClass ended, boolean ranAlone, SlotSet scope) {
    if (ended == run && ranAlone) {
      for (String root : state.restored()) {
        scope.add(slots.of("restored", root, null, null));
      }
    }
    if (ended == run || run != null && ended.name != null && !isWithin(ended.name)) {
      forget();
    }
  }

  private void forget() {
    run = null;
    state.remember(false);
  }

  private boolean isWithin(String className) {
    int length = run == null ? 0 : run.name.length();
    return run != null
        && className.startsWith(run.name)
        && (className.length() == length || className.charAt(length) == '$');
  }
}
