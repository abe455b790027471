package dev.tsr.agent.coverage;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reaches JaCoCo's live probe arrays. Its public dump would serialise every class on each call. */
final class ProbeStore {
  final Class<?> runtimeData;

  /** What JaCoCo itself locks to add a class or to dump. */
  final Object lock;

  private final Map<?, ?> entries;
  private final Set<String> wanted;
  private final Set<Object> seen = new HashSet<>();
  private final List<ProbedClass> classes = new ArrayList<>();
  private final Map<Integer, boolean[]> blanks = new HashMap<>();

  ProbeStore(Class<?> agent, Set<String> wanted) throws ReflectiveOperationException {
    this.wanted = wanted;
    Object data = agent.getMethod("getData").invoke(agent.getMethod("getInstance").invoke(null));
    runtimeData = data.getClass();
    lock = field(data, "store");
    entries = (Map<?, ?>) field(lock, "entries");
  }

  /** The wanted classes that have run. The caller holds {@link #lock}. */
  List<ProbedClass> classes() {
    if (entries.size() != seen.size()) {
      for (Object data : entries.values()) {
        if (seen.add(data)) {
          add(data);
        }
      }
    }
    return classes;
  }

  private void add(Object data) {
    try {
      String name = ((String) field(data, "name")).replace('/', '.');
      if (wanted.contains(name)) {
        boolean[] live = (boolean[]) field(data, "probes");
        boolean[] blank = blanks.computeIfAbsent(live.length, boolean[]::new);
        classes.add(new ProbedClass(name, (Long) field(data, "id"), live, blank));
      }
    } catch (ReflectiveOperationException failure) {
      throw new IllegalStateException("this release of JaCoCo is not supported", failure);
    }
  }

  private static Object field(Object owner, String name) throws ReflectiveOperationException {
    Field field = owner.getClass().getDeclaredField(name);
    field.setAccessible(true);
    return field.get(owner);
  }
}
