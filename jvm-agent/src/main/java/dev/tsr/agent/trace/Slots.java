package dev.tsr.agent.trace;

import dev.tsr.agent.trace.boot.TsrProbe;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Gives each thing that a test can use a slot of the probe, the same one whenever it is asked. */
public final class Slots {
  private static final String PROBE = "probe";

  private final Map<Name, Name> known = new HashMap<>();
  private final List<Name> bySlot = new ArrayList<>();
  private boolean exhausted;

  /** The names share the heap with the tests, which may make up any number of long ones. */
  private long lettersLeft = Runtime.getRuntime().maxMemory() / 16;

  Slots() {
    // Slot 0 stands for nothing. This also loads Name, which must not happen under the lock.
    bySlot.add(new Name("", "", null, null));
  }

  /** The slot of this name; {@code member} and {@code reader} may be null. */
  public int of(String kind, String name, String member, String reader) {
    return first(new Name(kind, name, member, reader), 1);
  }

  /** The slot of a class's first JaCoCo probe, or 0. Those of its other probes follow it. */
  public int ofProbes(String className, long id, int count) {
    return first(new Name(PROBE, className, Long.toHexString(id) + ' ' + count, null), count);
  }

  private synchronized int first(Name wanted, int count) {
    Name found = known.get(wanted);
    if (found != null) {
      return found.slot;
    }
    lettersLeft -= wanted.name.length();
    wanted.slot = lettersLeft < 0 ? 0 : TsrProbe.allocate(count);
    if (wanted.slot == 0) {
      exhausted = true;
    } else {
      for (int i = 0; i < count; i++) {
        bySlot.add(wanted);
      }
      known.put(wanted, wanted);
    }
    return wanted.slot;
  }

  /** Credits the slot to every scope that is open. */
  public static void hit(int slot) {
    TsrProbe.hit(slot);
  }

  /** Whether the slot was hit in this stretch, so that another hit would change nothing. */
  public static boolean isSeen(int slot) {
    return TsrProbe.isSeen(slot);
  }

  /** The class whose code or members a slot stands for, or else an empty name. */
  public synchronized String classOf(int slot) {
    Name name = bySlot.get(slot);
    boolean isOfClass =
        name.kind.equals("method") || name.kind.equals("type") || name.kind.equals("running");
    return isOfClass ? name.name : "";
  }

  synchronized boolean isProbe(int slot) {
    return bySlot.get(slot).kind.equals(PROBE);
  }

  synchronized boolean areExhausted() {
    return exhausted;
  }

  synchronized Event describe(int slot) {
    Name name = bySlot.get(slot);
    return new Event("slot")
        .with("kind", name.kind)
        .with("name", name.name)
        .with(
            "member",
            name.kind.equals(PROBE) ? name.member + ' ' + (slot - name.slot) : name.member)
        .with("reader", name.reader);
  }

  private static final class Name {
    final String kind;
    final String name;
    final String member;
    final String reader;
    int slot;

    Name(String kind, String name, String member, String reader) {
      this.kind = kind;
      this.name = name;
      this.member = member;
      this.reader = reader;
    }

    @Override
    public boolean equals(Object object) {
      if (!(object instanceof Name)) {
        return false;
      }
      Name other = (Name) object;
      return kind.equals(other.kind)
          && name.equals(other.name)
          && Objects.equals(member, other.member)
          && Objects.equals(reader, other.reader);
    }

    @Override
    public int hashCode() {
      return (31 * kind.hashCode() + name.hashCode()) * 31 + Objects.hashCode(member);
    }
  }
}
