package dev.tsr.agent.trace;

import dev.tsr.agent.listen.Outcome;
import dev.tsr.agent.select.TestUnit;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** The invocations of one test, added up. */
final class TestScope {
  final SlotSet slots = new SlotSet();

  /** What the invocations hit themselves, apart from their preparing. A serial run notes it. */
  final SlotSet own = new SlotSet();

  TestUnit test;

  /** How many of its invocations, and of the nodes that hold them, are running, and since when. */
  int open;

  Moment since;
  Moment invokedAt;
  int invocations;
  int loaded;

  private final SlotSet withinFromOne = new SlotSet();
  private final Set<Outcome> outcomes = EnumSet.noneOf(Outcome.class);
  private final Effort effort = new Effort();
  private ClassScope innermost;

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
    effort.add(from, now);
  }

  void ended(Outcome outcome) {
    if (outcome != null) {
      outcomes.add(outcome);
    }
  }

  Event event() {
    int[] within = withinFromOne.takeNew();
    for (int i = 0; i < within.length; i++) {
      within[i]--;
    }
    List<String> ends = new ArrayList<>();
    for (Outcome outcome : outcomes.isEmpty() ? EnumSet.of(Outcome.SKIPPED) : outcomes) {
      ends.add(outcome.name().toLowerCase(Locale.ROOT));
    }
    Event event =
        new Event("test")
            .with("id", test.id)
            .with("owner", test.owner)
            .with("outcome", ends.get(0))
            .with("otherOutcomes", ends.subList(1, ends.size()))
            .with("invocations", invocations)
            .with("within", within)
            .with("loaded", loaded)
            .flag("unaddressable", test.unaddressable != null)
            .with("unlistable", test.whyUnlistable())
            .flag("oddName", test.oddName)
            .flag("sharesInstance", test.sharesInstance)
            .with("tags", test.tags)
            .with("needs", test.needs)
            .with("orders", test.orders);
    for (Map.Entry<String, Integer> count : test.inClass.entrySet()) {
      event.with(count.getKey(), count.getValue().longValue());
    }
    return effort.addTo(event);
  }
}
