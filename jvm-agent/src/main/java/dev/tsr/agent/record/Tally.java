package dev.tsr.agent.record;

import dev.tsr.agent.listen.Outcome;
import dev.tsr.agent.select.TestUnit;
import java.util.EnumSet;
import java.util.Set;

/** The invocations of one test, added up: there can be tens of thousands. */
final class Tally {
  final Work work = new Work();
  final Work preparation = new Work();
  final Set<Outcome> outcomes = EnumSet.noneOf(Outcome.class);
  TestUnit test;

  Tally(TestUnit test) {
    this.test = test;
  }
}
