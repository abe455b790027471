package dev.tsr.agent.trace;

import dev.tsr.agent.listen.Outcome;
import dev.tsr.agent.select.TestUnit;
import java.util.Locale;
import java.util.Map;

/** The invocations of one test, added up. */
final class TestScope {
  final SlotSet slots = new SlotSet();
  TestUnit test;

  /** How many of its invocations, and of the nodes that hold them, are running, and since when. */
  int open;

  Moment since;
  int invocations;
  int loaded;

  private final SlotSet withinFromOne = new SlotSet();
  private Outcome outcome = Outcome.SKIPPED;
  private ClassScope innermost;
  private long nanos;

  TestScope(TestUnit test) {
    this.test = test;
  }

  void runsIn(ClassScope run) {
    withinFromOne.add(run.number + 1);
    innermost = run;
  }

  /** Whether it is complete once {@code run} is. */
  boolean endsWith(ClassScope run) {
    return innermost == run;
  }

  void take(Moment from, Moment now) {
    slots.addAll(from.slotsSince());
    nanos += now.nanos - from.nanos;
  }

  void ended(Outcome other) {
    if (other != null && other.compareTo(outcome) < 0) {
      outcome = other;
    }
  }

  Event event() {
    int[] within = withinFromOne.takeNew();
    for (int i = 0; i < within.length; i++) {
      within[i]--;
    }
    Event event =
        new Event("test")
            .with("id", test.id)
            .with("owner", test.owner)
            .with("outcome", outcome.name().toLowerCase(Locale.ROOT))
            .with("invocations", invocations)
            .with("nanos", nanos)
            .with("within", within)
            .with("loaded", loaded)
            .flag("unaddressable", test.unaddressable != null)
            .flag("sharesInstance", test.sharesInstance)
            .with("tags", test.tags)
            .with("needs", test.needs)
            .with("orders", test.orders);
    for (Map.Entry<String, Integer> count : test.inClass.entrySet()) {
      event.with(count.getKey(), count.getValue().longValue());
    }
    return event;
  }
}
