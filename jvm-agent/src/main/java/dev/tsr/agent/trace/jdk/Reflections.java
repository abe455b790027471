package dev.tsr.agent.trace.jdk;

import dev.tsr.agent.trace.Event;
import dev.tsr.agent.trace.Slots;
import dev.tsr.agent.trace.Trace;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Notes reflection on the classes of the project and of its libraries, and the classes that were
 * looked for in vain.
 */
final class Reflections implements Watcher {
  private static final int HEADER = 0;
  private static final int FIELDS = 1;
  private static final int METHODS = 2;

  /** Says that the methods were asked for on a container's behalf. */
  private static final int CONTAINER_METHODS = 16;

  /** Shifts a bit of members to the bit that says that the framework asked for them. */
  private static final int BY_FRAMEWORK = 2;

  /**
   * A framework reads a test class's annotations hundreds of times for each test. Once it has read
   * a class's this often, further reads are taken for its own: a test has its class's header
   * anyway.
   */
  private static final int ANNOTATION_WALKS = 16;

  /**
   * Jupiter lists a test class's fields a dozen times for each test. Beyond this many, they count
   * as listed by anyone, and the stack is no longer asked.
   */
  private static final int FIELD_WALKS = 64;

  /** Fuzz tests look for thousands of names as long as a name can be, and no class has such. */
  private static final int LONGEST_NAME = 500;

  private static final int MOST_MISSING = 50_000;

  /** After this many names were looked up in one class, all of its methods count. */
  private static final int MOST_LOOKED_UP = 32;

  private final Trace trace;
  private final Callers callers;
  private final Served served;
  private final Map<String, Inspected> byName = new ConcurrentHashMap<>();
  private final Set<String> missing = ConcurrentHashMap.newKeySet();

  /** Those among a class and its supertypes, or only the class itself. */
  private final Lineage lineage = new Lineage(true);

  private final Lineage itself = new Lineage(false);

  Reflections(Trace trace, Callers callers, Served served) {
    this.served = served;
    this.trace = trace;
    this.callers = callers;
    // Loads the class, which a hook must not have to.
    byName.put("", new Inspected("", 0, false));
  }

  @Override
  public boolean ignores(Signal signal, Object subject) {
    return subject == null && signal != Signal.FOR_NAME;
  }

  @Override
  public void hear(Signal signal, Object subject, Object detail, Object context) {
    switch (signal) {
      case FIELDS:
        declared(subject, FIELDS);
        break;
      case METHODS:
      case CONSTRUCTORS:
        String method = signal == Signal.CONSTRUCTORS ? "<init>" : (String) detail;
        note(itself.get((Class<?>) subject), METHODS, method);
        served.methodsRead(subject);
        break;
      case RECORD_COMPONENTS:
        declared(subject, FIELDS | METHODS);
        break;
      case INHERITED_FIELDS:
        inherited(subject, FIELDS, null);
        break;
      case INHERITED_METHODS:
        inherited(subject, METHODS, detail);
        served.methodsRead(subject);
        break;
      case BOUND_METHOD:
        inherited(subject.getClass(), METHODS, null);
        break;
      case METHOD_BY_NAME:
        // Any new method may have that name, also one that a container would otherwise pass over.
        for (Inspected inspected : lineage.get((Class<?>) subject)) {
          report(inspected, METHODS, "methods", false);
          hit(inspected.slot, inspected.isOfLibrary);
        }
        break;
      case ANNOTATIONS:
        annotations((Class<?>) subject);
        break;
      case FOR_NAME:
        declared(subject, HEADER);
        missing(subject == null ? (String) detail : null);
        break;
      case LOAD_CLASS:
        loaded((Class<?>) subject);
        break;
      case MISSING:
        missing((String) subject);
        break;
      default:
        break;
    }
  }

  /** The JVM asks a loader too, as it links. The caller then depends on the class no less. */
  private void loaded(Class<?> type) {
    String name = type.getName().replace('.', '/');
    int library = callers.libraryClasses.get(type);
    if (!trace.classes.contains(name) && Slots.isSeen(library)) {
      return;
    }
    Role role = callers.stack.roleOf(callers.direct());
    boolean isFramework = role == Role.FRAMEWORK || role == Role.FRAMEWORK_HELPER;
    boolean isUser = role == Role.PROJECT || role == Role.LIBRARY || role == Role.CONTAINER;
    if (isFramework ? callers.isRunningTests() : isUser) {
      boolean isOwn = trace.classes.contains(name);
      hit(isOwn ? trace.slots.of("load", name, null, null) : library, !isOwn);
    }
  }

  private void declared(Object type, int members) {
    if (type != null) {
      note(itself.get((Class<?>) type), members, null);
    }
  }

  private void inherited(Object type, int members, Object name) {
    // That is how the JDK finds an enum's constants.
    if (type != null && !("values".equals(name) && ((Class<?>) type).isEnum())) {
      note(lineage.get((Class<?>) type), members, (String) name);
    }
  }

  private void annotations(Class<?> type) {
    for (Inspected inspected : itself.get(type)) {
      if (inspected.annotationWalks < ANNOTATION_WALKS && !Slots.isSeen(inspected.slot)) {
        Asker asker = callers.ofReflection();
        if (asker == Asker.FRAMEWORK) {
          inspected.annotationWalks++;
        } else if (asker != Asker.NOBODY) {
          hit(inspected.slot, inspected.isOfLibrary);
        }
      }
    }
  }

  /** Takes an exception's message, which need not be a name. */
  private void missing(String message) {
    if (message == null || !isName(message)) {
      return;
    }
    String name = message.replace('.', '/');
    if (missing.size() >= MOST_MISSING) {
      trace.problem("the tests look for over " + MOST_MISSING + " classes that don't exist");
    } else if (!missing.contains(name)
        && callers.of(Callers.Need.RESOURCE) != Asker.NOBODY
        && missing.add(name)) {
      trace.add(new Event("missing").with("name", name));
    }
  }

  private static boolean isName(String text) {
    return !text.isEmpty()
        && text.length() <= LONGEST_NAME
        && text.indexOf(' ') < 0
        && !isMadeUp(text);
  }

  /** Generators try a name, a new one in each run, before they define it. */
  private static boolean isMadeUp(String name) {
    return name.startsWith("jdk.jfr.")
        || name.contains("$ByteBuddy$")
        || name.contains("$MockitoMock$");
  }

  /** {@code method} is the name of the one that is looked for, or null. */
  private void note(Inspected[] classes, int members, String method) {
    Asker asker = null;
    for (Inspected inspected : classes) {
      if (members == FIELDS && inspected.fieldWalks >= FIELD_WALKS && !inspected.isOfLibrary) {
        report(inspected, FIELDS, "fields", false);
        continue;
      }
      boolean known =
          (inspected.reported.get() & members) == members
              || method != null && inspected.lookedUp.contains(method);
      if (known && Slots.isSeen(inspected.slot)) {
        continue;
      }
      asker = asker == null ? callers.ofReflection() : asker;
      if (asker == Asker.NOBODY) {
        return;
      }
      boolean byFramework = asker == Asker.FRAMEWORK;
      report(inspected, members & FIELDS, "fields", byFramework && !inspected.isOfLibrary);
      if (asker == Asker.CONTAINER && !inspected.isOfLibrary && (members & METHODS) != 0) {
        report(inspected, CONTAINER_METHODS, "container", false);
      } else if (!byFramework && inspected.canTellApart(method)) {
        if (inspected.lookedUp.add(method)) {
          trace.add(new Event("looked up").with("name", inspected.name).with("member", method));
        }
      } else {
        report(inspected, members & METHODS, "methods", byFramework && !inspected.isOfLibrary);
      }
      // Once tests run, a framework asks for a class by name because an annotation gave it.
      if (!byFramework || members == HEADER && callers.isRunningTests()) {
        hit(inspected.slot, inspected.isOfLibrary);
      } else if (members == FIELDS) {
        inspected.fieldWalks++;
      }
    }
  }

  private void hit(int slot, boolean isLibrary) {
    Slots.hit(slot);
    if (isLibrary) {
      trace.libraries.touch(slot);
    }
  }

  private void report(Inspected inspected, int member, String word, boolean byFramework) {
    int bit = byFramework ? member << BY_FRAMEWORK : member;
    for (int old; ((old = inspected.reported.get()) & bit) != bit; ) {
      if (inspected.reported.compareAndSet(old, old | bit)) {
        Event event = new Event("reflected").with("name", inspected.name).with("members", word);
        trace.add(event.flag("byFramework", byFramework));
      }
    }
  }

  private static final class Inspected {
    final String name;

    /** That of the class, or of its library. */
    final int slot;

    final boolean isOfLibrary;
    final AtomicInteger reported = new AtomicInteger();
    final Set<String> lookedUp = ConcurrentHashMap.newKeySet();
    int annotationWalks;
    int fieldWalks;

    Inspected(String name, int slot, boolean isOfLibrary) {
      this.isOfLibrary = isOfLibrary;
      this.name = name;
      this.slot = slot;
    }

    /** Compilers renumber the names with a dollar sign. */
    boolean canTellApart(String method) {
      return method != null
          && !isOfLibrary
          && method.indexOf('$') < 0
          && lookedUp.size() < MOST_LOOKED_UP;
    }
  }

  private final class Lineage extends ClassValue<Inspected[]> {
    private final boolean withSupertypes;

    Lineage(boolean withSupertypes) {
      this.withSupertypes = withSupertypes;
    }

    @Override
    protected Inspected[] computeValue(Class<?> type) {
      Set<Inspected> found = new LinkedHashSet<>();
      String name = type.getName().replace('.', '/');
      boolean isOwn = trace.classes.contains(name);
      if (isOwn || trace.libraries.named(name) != null) {
        int slot =
            isOwn ? trace.slots.of("type", name, null, null) : trace.libraries.named(name).library;
        byName.putIfAbsent(name, new Inspected(name, slot, !isOwn));
        found.add(byName.get(name));
      }
      if (withSupertypes && type.getClassLoader() != null) {
        if (type.getSuperclass() != null) {
          found.addAll(Arrays.asList(get(type.getSuperclass())));
        }
        for (Class<?> contract : type.getInterfaces()) {
          found.addAll(Arrays.asList(get(contract)));
        }
      }
      return found.toArray(new Inspected[0]);
    }
  }
}
