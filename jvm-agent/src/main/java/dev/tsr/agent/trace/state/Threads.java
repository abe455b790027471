package dev.tsr.agent.trace.state;

import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The JVM's threads, and what each has in a {@code ThreadLocal}. */
final class Threads {
  private static final long REFERENT = Memory.offset(Reference.class, "referent");
  private static final long HASH = Memory.offset(ThreadLocal.class, "threadLocalHashCode");
  private static final long OWN = Memory.offset(Thread.class, "threadLocals");
  private static final long INHERITED = Memory.offset(Thread.class, "inheritableThreadLocals");
  private static final Class<?> MAP = Memory.field(Thread.class, "threadLocals").getType();
  private static final long TABLE = Memory.offset(MAP, "table");
  private static final long VALUE =
      Memory.offset(Memory.field(MAP, "table").getType().getComponentType(), "value");

  private final ThreadGroup all;

  Threads() {
    ThreadGroup group = Thread.currentThread().getThreadGroup();
    while (group.getParent() != null) {
      group = group.getParent();
    }
    all = group;
  }

  /** Unlike {@code get}, this runs no code of a subclass. */
  static Object referent(Object reference) {
    return Memory.object(reference, REFERENT);
  }

  /** Whether the JVM started it for itself. Such a thread stays in no method of the project. */
  boolean isOfJvm(Thread thread) {
    return thread.getThreadGroup() == all && thread.getName().equals("Notification Thread");
  }

  /** The platform threads that are alive. */
  Thread[] alive() {
    for (int room = 32; ; room *= 4) {
      Thread[] threads = new Thread[room];
      int count = all.enumerate(threads);
      if (count < room) {
        return Arrays.copyOf(threads, count);
      }
    }
  }

  Object[] valuesOf(Object local) {
    List<Object> values = new ArrayList<>();
    for (Thread thread : alive()) {
      Object map = Memory.object(thread, local instanceof InheritableThreadLocal ? INHERITED : OWN);
      Object value = map == null ? null : valueIn((Object[]) Memory.object(map, TABLE), local);
      if (value != null) {
        values.add(value);
      }
    }
    return values.toArray();
  }

  private static Object valueIn(Object[] table, Object local) {
    int mask = table.length - 1;
    int place = (int) Memory.bits(local, HASH, Integer.BYTES) & mask;
    for (Object entry = table[place]; entry != null; entry = table[place]) {
      if (referent(entry) == local) {
        return Memory.object(entry, VALUE);
      }
      place = (place + 1) & mask;
    }
    return null;
  }
}
