package dev.tsr.agent.trace;

import dev.tsr.agent.select.TraceOptions;
import java.io.File;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/**
 * What this JVM's observers write to: see the engine's {@code trace::events}. Any thread may call
 * it at any time, even while it loads a class.
 */
public final class Trace {
  /** The folder of the trace, as an absolute path. */
  public final File folder;

  /** The internal names of the project's classes. */
  public final Set<String> classes;

  /** Those of them that are controllers, repositories or services. */
  public final Set<String> served;

  /** How many shared contexts are starting. */
  public final AtomicInteger startingContexts = new AtomicInteger();

  /** The system properties that libraries have set for themselves as a context started. */
  public final Map<Object, Object> setByContexts = new ConcurrentHashMap<>();

  public final Slots slots;

  public final SharedWork sharedWork;
  public final LibraryUse libraries;
  public final Servers servers = new Servers(this);

  private final TraceFile file;
  private final Consumer<String> warnings;
  private final Set<String> problems = new HashSet<>();

  private final Set<String> loaded = new HashSet<>();
  private final Set<String> unprobed = new HashSet<>();
  private int loadedCount;

  /** For each slot, one more than its number in the file, or 0 if it has none yet. */
  private int[] numbers = new int[0];

  private int numbered;

  private Trace(TraceOptions options, TraceFile file, Consumer<String> warnings) {
    this.folder = new File(options.folder).getAbsoluteFile();
    this.classes = options.classes;
    this.served = options.served;
    this.slots = new Slots();
    this.libraries = new LibraryUse(this, options.libraries);
    this.sharedWork = new SharedWork(slots);
    this.file = file;
    this.warnings = warnings;
  }

  /** Makes the trace's file, and defines the probe. */
  public static Trace start(
      TraceOptions options, Instrumentation instrumentation, Consumer<String> warnings)
      throws IOException, ReflectiveOperationException {
    TraceFile file = new TraceFile(new File(options.folder));
    JavaLang.define(instrumentation, "TsrProbe");
    JavaLang.define(instrumentation, "TsrComputation");
    // Loads the counters now, and not while another class is being defined.
    Effort.loadsOutsideContexts();
    return new Trace(options, file, warnings);
  }

  /** Adds a fact about the whole JVM. It is written before the next class's line. */
  public void add(Event event) {
    file.add(event);
  }

  /** Adds a scope's event, with the slots that it has gained. One thread calls this at a time. */
  void add(Event event, SlotSet scope) {
    add(event.with("slots", numbers(scope.takeNew())));
  }

  /** Replaces slots with their numbers in the file, and describes those that are new. */
  int[] numbers(int[] hit) {
    for (int i = 0; i < hit.length; i++) {
      hit[i] = number(hit[i]);
    }
    if (slots.areExhausted()) {
      problem("the tests use more methods and files than the probe has slots");
    }
    return hit;
  }

  private int number(int slot) {
    if (slot >= numbers.length) {
      numbers = Arrays.copyOf(numbers, 2 * slot);
    }
    if (numbers[slot] == 0) {
      add(slots.describe(slot));
      numbers[slot] = ++numbered;
    }
    return numbers[slot] - 1;
  }

  /** Counts a class of any origin that is being defined. */
  public void countLoad() {
    Effort.LOADS.incrementAndGet();
  }

  /** Notes that a project class was defined. */
  public void loaded(String name, boolean isProbed) {
    synchronized (loaded) {
      if (loaded.add(name) | (!isProbed && unprobed.add(name))) {
        add(new Event("loaded").with("name", name).flag("unprobed", !isProbed));
        loadedCount++;
      }
    }
  }

  /** Notes that a project class was defined for no test's sake. */
  public void loadedByAgent(String name) {
    synchronized (loaded) {
      loaded.add(name);
    }
  }

  public boolean hasLoaded(String name) {
    synchronized (loaded) {
      return loaded.contains(name);
    }
  }

  int loadedCount() {
    synchronized (loaded) {
      return loadedCount;
    }
  }

  /** A trace that cannot be written stops short, as that of a killed JVM does. */
  void flush() {
    try {
      file.flush();
    } catch (IOException failure) {
      warnings.accept(
          "the trace in " + folder + " stops short, so tests will run again: " + failure);
    }
  }

  void close(boolean isWhole) {
    file.end(isWhole ? new Event("end") : null);
    flush();
  }

  void addAfterEnd(SlotSet code, SlotSet probes) {
    file.resume();
    libraries.write();
    add(new Event("outside"), code);
    add(new Event("exit"), probes);
    close(false);
  }

  /** Says that the trace cannot be trusted, once for each message. */
  public void problem(String message) {
    synchronized (problems) {
      if (problems.add(message)) {
        add(new Event("problem").with("message", message));
      }
    }
  }
}
