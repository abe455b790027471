package dev.tsr.agent;

import java.util.List;
import java.util.stream.Stream;

/** For each framework, fixtures of the same outline, and a selection to apply to them. */
enum Suites {
  JUPITER(
      "Platform",
      "fixture.jupiter.",
      "Plain Lone",
      "Plain#first Plain#second Plain#inherited Plain#each Plain#each Plain#each Plain#factory"
          + " Plain#factory Plain$Inner#first Jupiter$Shared#everywhere Lone#only",
      "Plain#second Plain#inherited Plain#each Plain#factory Plain$Inner#first Lone#only",
      ""),
  JUNIT4(
      "Junit4",
      "fixture.junit4.Classic$",
      "Plain All Each Three Deep Custom",
      "Plain#first Plain#second Plain#inherited Lone#only Each#kept Each#kept Each#dropped"
          + " Each#dropped Three#testKept Three#testDropped Deep#testDeep Custom#a_story",
      "Plain#second Plain#inherited Lone#only Each#dropped Three#testDropped",
      "Deep#testDeep Custom#a_story"),
  TESTNG(
      "TestNg",
      "fixture.testng.",
      "Plain Base Lone Login Order Order$Ranked Order$Maker",
      "Plain#first Plain#second Plain#inherited Plain#each Plain#each Base#inherited Lone#only"
          + " Login#opens Login#logsIn Order#buys Order$Ranked#early Order$Ranked#late"
          + " Order$Made#made Order$Made#made",
      "Plain#second Plain#inherited Plain#each Lone#only Order$Made#made",
      "Login#opens Login#logsIn");

  final Jvm jvm;
  final String prefix;

  /** An id for each invocation in a full run. */
  final List<String> invocations;

  final List<String> droppable;

  /** Tests that run although they are on the list to drop. */
  final List<String> undroppable;

  Suites(String launcher, String prefix, String classes, String all, String drop, String stay) {
    this.prefix = prefix;
    jvm = Jvm.of(launcher, names(prefix, classes).toArray(String[]::new));
    invocations = names(prefix, all);
    droppable = names(prefix, drop);
    undroppable = names(prefix, stay);
  }

  private static List<String> names(String prefix, String names) {
    return Stream.of(names.split(" "))
        .filter(name -> !name.isEmpty())
        .map(name -> prefix + name.replace('_', ' '))
        .toList();
  }
}
