package dev.tsr.agent.listen;

import java.util.ArrayList;
import java.util.List;

/**
 * A test class, a suite or another container, from the start of its set-up to the end of its
 * tear-down.
 */
public final class RunningClass {
  /** Null if it is no class: its work and its failure then count for what is around it. */
  public final String name;

  /** What it runs in, outermost first. */
  public final List<RunningClass> around;

  /** The same, and then itself. */
  public final List<RunningClass> inside;

  /** Whether its framework works for it before reporting its start. */
  public final boolean isPrepared;

  /** Whether it is reported only when its work is over. */
  public final boolean isInHindsight;

  private RunningClass(
      String name, List<RunningClass> around, boolean isPrepared, boolean isInHindsight) {
    this.name = name;
    this.around = around;
    this.inside = new ArrayList<>(around);
    this.isPrepared = isPrepared;
    this.isInHindsight = isInHindsight;
    inside.add(this);
  }

  public static RunningClass of(String name, List<RunningClass> around) {
    return new RunningClass(name, around, false, false);
  }

  public static RunningClass prepared(String name, List<RunningClass> around) {
    return new RunningClass(name, around, true, false);
  }

  /** A container that is no class, such as an engine or the runner of one parameter. */
  public static RunningClass container(List<RunningClass> around) {
    return new RunningClass(null, around, false, false);
  }

  /** The work since this thread's last event, as that of a class, or of all if it is null. */
  public static RunningClass inHindsight(String name, List<RunningClass> around) {
    return new RunningClass(name, around, true, true);
  }
}
