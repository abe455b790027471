package dev.tsr.agent.trace;

import dev.tsr.agent.trace.boot.TsrProbe;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntConsumer;

/**
 * What this JVM uses of the libraries. Their classes and methods are noted once for the JVM, since
 * libraries cache. A scope only gets a slot for each library that it enters, and that slot is the
 * library's number: its place in the options, counted from 1.
 */
public final class LibraryUse implements IntConsumer {
  /** The number of what is in no library. */
  public static final int NONE = 0;

  private static final int LAST_NUMBER = (1 << TsrProbe.LIBRARY_BITS) - 1;

  /** Each look at who calls a library walks the stack, so there are few for one cause. */
  private static final byte LOOKS = 3;

  /** The real paths of the libraries. Any beyond the limit count whole, for every test. */
  public final List<String> paths;

  private final Trace trace;
  private final boolean[] entered = TsrProbe.entered();
  private final Map<String, Definition> byName = new ConcurrentHashMap<>();

  /** In the order of their methods' numbers. */
  private final List<Definition> definitions = new ArrayList<>();

  private final byte[] looksInTest;
  private final byte[][] looksAfter;
  private Runnable lookAtCallers;
  private volatile IntConsumer touches;
  private volatile Thread counted;
  private int[] unwritten = new int[1 << 10];
  private int unwrittenCount;
  private int writtenDefinitions;
  private int methodCount;
  private int lastWithNewMethod;

  LibraryUse(Trace trace, List<String> all) {
    this.trace = trace;
    paths = all.subList(0, Math.min(all.size(), LAST_NUMBER));
    for (int number = 1; number <= paths.size(); number++) {
      trace.slots.of("dependency", Integer.toString(number), null, null);
    }
    looksInTest = new byte[paths.size() + 1];
    looksAfter = new byte[paths.size() + 1][paths.size() + 1];
    // Loads the class, which a transformer must not have to.
    byName.put("", new Definition("", NONE, 0, null));
    TsrProbe.onArrival(this);
  }

  /** Says how to find out which libraries have called the one that this thread is entering. */
  public void onCall(Runnable look) {
    lookAtCallers = look;
  }

  /** Says who hears of each {@link #touch}. */
  public void onTouch(IntConsumer listener) {
    touches = listener;
  }

  /** This thread loads or inspects a class of the library, or first enters one of its methods. */
  public void touch(int library) {
    IntConsumer listener = touches;
    if (listener == null) {
      trace.add(new Event("used").with("number", library));
    } else {
      listener.accept(library);
    }
  }

  /** Notes a class that gets probes, or throws if there are no numbers left for its methods. */
  public synchronized Definition define(String name, int library, int methods) {
    if (methods >= entered.length - methodCount) {
      throw new IllegalStateException("no numbers are left");
    }
    Definition definition = new Definition(name, library, methodCount, new int[methods]);
    definitions.add(definition);
    methodCount += methods;
    byName.put(name, definition);
    return definition;
  }

  /** Notes a class without probes. Its library is {@link #NONE} if it came from no file. */
  public void defineUnprobed(String name, int library) {
    if (library != NONE) {
      byName.putIfAbsent(name, new Definition(name, library, 0, null));
    }
    trace.add(new Event("unprobed").with("name", name).with("number", library));
  }

  /** Null unless a class of this internal name was defined from a library. */
  public Definition named(String name) {
    return byName.get(name);
  }

  @Override
  public void accept(int methodAndLibrary) {
    int library = methodAndLibrary & LAST_NUMBER;
    int method = methodAndLibrary >>> TsrProbe.LIBRARY_BITS;
    if (!entered[method]) {
      touch(library);
    }
    boolean isWorthALook = note(method, library);
    Thread only = counted;
    if (only == null || only == Thread.currentThread()) {
      TsrProbe.hit(library);
    }
    if (isWorthALook && lookAtCallers != null) {
      lookAtCallers.run();
    }
  }

  /**
   * A library keeps an answer when it is first asked, which mostly takes new methods in both the
   * caller and the called. Otherwise the call is among a test's first into the called library.
   */
  private synchronized boolean note(int method, int library) {
    if (entered[method]) {
      return isAmongFirst(looksInTest, library);
    }
    if (unwrittenCount == unwritten.length) {
      unwritten = Arrays.copyOf(unwritten, 2 * unwrittenCount);
    }
    unwritten[unwrittenCount++] = method;
    entered[method] = true;
    int last = lastWithNewMethod;
    lastWithNewMethod = library;
    return last != library && isAmongFirst(looksAfter[last], library)
        || !TsrProbe.isSeen(library) && isAmongFirst(looksInTest, library);
  }

  private static boolean isAmongFirst(byte[] looks, int library) {
    return looks[library] < LOOKS && ++looks[library] > 0;
  }

  /**
   * Between two classes, what other threads enter would count for every test: a database's timer,
   * or a shutdown hook. So until a class or a test begins, it counts for the library's users alone.
   */
  void countOnly(Thread thread) {
    counted = thread;
  }

  synchronized void testBegins() {
    counted = null;
    Arrays.fill(looksInTest, (byte) 0);
  }

  /** Writes the classes that were defined and the methods that were entered since the last call. */
  synchronized void write() {
    for (; writtenDefinitions < definitions.size(); writtenDefinitions++) {
      Definition definition = definitions.get(writtenDefinitions);
      trace.add(
          new Event("defined").with("name", definition.name).with("number", definition.library));
    }
    if (unwrittenCount == 0) {
      return;
    }
    Arrays.sort(unwritten, 0, unwrittenCount);
    int[] pairs = new int[2 * unwrittenCount];
    for (int i = 0, at = 0; i < unwrittenCount; i++) {
      while (at + 1 < definitions.size() && definitions.get(at + 1).firstMethod <= unwritten[i]) {
        at++;
      }
      Definition owner = definitions.get(at);
      pairs[2 * i] = at;
      pairs[2 * i + 1] = owner.keys[unwritten[i] - owner.firstMethod];
    }
    trace.add(new Event("entered").with("methods", pairs));
    unwrittenCount = 0;
  }

  /** One definition of a library's class. Each loader and each retransformation makes another. */
  public static final class Definition {
    public final String name;
    public final int library;
    private final int firstMethod;
    private final int[] keys;

    Definition(String name, int library, int firstMethod, int[] keys) {
      this.name = name;
      this.library = library;
      this.firstMethod = firstMethod;
      this.keys = keys;
    }

    /** The argument of a method's probe. The trace will call that method by {@code key}. */
    public int probe(int method, int key, boolean entersLibrary) {
      keys[method] = key;
      return firstMethod + method << TsrProbe.LIBRARY_BITS | (entersLibrary ? library : NONE);
    }
  }
}
