package dev.tsr.agent.trace.jdk;

import dev.tsr.agent.trace.Slots;
import dev.tsr.agent.trace.Trace;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/** Notes who can notice the endpoints and queries of a class, apart from a context that starts. */
final class Served implements Watcher {
  private static final int MOST_PATHS = 10_000;

  private static final int[] NONE = {};

  private final Trace trace;
  private final Callers callers;
  private final Set<String> paths = ConcurrentHashMap.newKeySet();
  private final Lineage lineage = new Lineage();

  Served(Trace trace, Callers callers) {
    this.trace = trace;
    this.callers = callers;
  }

  @Override
  public boolean ignores(Signal signal, Object subject) {
    return subject == null || trace.served.isEmpty();
  }

  @Override
  public void hear(Signal signal, Object subject, Object detail, Object context) {
    switch (signal) {
      case CACHED_METHODS:
        methodsRead(subject);
        break;
      case PROXY_CALLED:
        called(subject, ((Method) detail).getDeclaringClass());
        break;
      case REQUEST:
        request(subject);
        break;
      case ENDPOINTS_LISTED:
        listed();
        break;
      default:
        break;
    }
  }

  void methodsRead(Object type) {
    for (int slot : type == null || trace.served.isEmpty() ? NONE : lineage.get((Class<?>) type)) {
      if (!Slots.isSeen(slot)
          && (trace.startingContexts.get() == 0 || callers.stack.isForProject())) {
        Slots.hit(slot);
      }
    }
  }

  /** A container sets its proxies up by calling them. */
  private void called(Object proxy, Class<?> declaring) {
    if (declaring != Object.class && !declaring.getName().startsWith("org.springframework.aop.")) {
      for (int slot : lineage.get(proxy.getClass())) {
        Slots.hit(slot);
      }
    }
  }

  private void request(Object path) {
    boolean isPlain = path instanceof String && ((String) path).indexOf('%') < 0;
    String words = isPlain ? Ids.WORD.matcher((String) path).replaceAll("") : null;
    if (words != null && (paths.contains(words) || paths.size() < MOST_PATHS)) {
      paths.add(words);
      Slots.hit(trace.slots.of("request", words, null, null));
    } else {
      Slots.hit(trace.slots.of("served", "", null, null));
    }
  }

  /** Whoever lists them may keep the list, as a generator of documentation does. */
  private void listed() {
    Asker asker = callers.ofHookedMethod();
    if (asker != Asker.NOBODY) {
      Slots.hit(trace.slots.of("served", "", null, asker.reader));
    }
  }

  /** Most JVMs see no request, and need not compile this. */
  private static final class Ids {
    static final Pattern WORD = Pattern.compile("(?<![A-Za-z])[A-Za-z]*+[0-9][A-Za-z0-9]*+");
  }

  /** The slots of those among a class and its supertypes that serve something. */
  private final class Lineage extends ClassValue<int[]> {
    @Override
    protected int[] computeValue(Class<?> type) {
      String name = type.getName().replace('.', '/');
      int[] slots =
          trace.served.contains(name)
              ? new int[] {trace.slots.of("served", name, null, null)}
              : NONE;
      List<Class<?>> parents = new ArrayList<>(Arrays.asList(type.getInterfaces()));
      parents.add(type.getSuperclass());
      for (Class<?> parent : parents) {
        for (int slot : parent == null || parent.getClassLoader() == null ? NONE : get(parent)) {
          slots = Arrays.copyOf(slots, slots.length + 1);
          slots[slots.length - 1] = slot;
        }
      }
      return slots;
    }
  }
}
