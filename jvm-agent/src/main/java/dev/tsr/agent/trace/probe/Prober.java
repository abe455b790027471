package dev.tsr.agent.trace.probe;

import dev.tsr.agent.select.Memo;
import dev.tsr.agent.select.TraceOptions;
import dev.tsr.agent.trace.LibraryUse;
import dev.tsr.agent.trace.StateObserver;
import dev.tsr.agent.trace.Trace;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.security.ProtectionDomain;
import java.util.Collections;
import java.util.Map;
import org.objectweb.asm.ClassReader;

/**
 * Gives the classes of the project and of its libraries their probes as they load, and says what
 * was loaded from where.
 */
public final class Prober implements ClassFileTransformer {
  private final Trace trace;
  private final TraceOptions options;
  private final Instrumentation instrumentation;
  private final CodeSources sources;

  private final StateObserver state;

  public Prober(
      Trace trace, TraceOptions options, StateObserver state, Instrumentation instrumentation) {
    this.state = state;
    this.trace = trace;
    this.options = options;
    this.instrumentation = instrumentation;
    this.sources = new CodeSources(trace);
  }

  public void start() {
    // A retransforming agent comes after JaCoCo and AspectJ, which so see the compiler's bytes.
    instrumentation.addTransformer(this, true);
    reportMissed();
  }

  /** Reports the classes that loaded before the agent, or on a stack too full to call it. */
  public void reportMissed() {
    for (Class<?> type : instrumentation.getAllLoadedClasses()) {
      String binary = type.getName();
      boolean hasFile = !type.isArray() && binary.indexOf('/') < 0;
      if (!hasFile || isOfJdkOrAgent(binary, type.getClassLoader())) {
        continue;
      }
      String name = binary.replace('.', '/');
      if (trace.hasLoaded(name) || trace.libraries.named(name) != null) {
        continue;
      }
      int library = sources.note(type.getProtectionDomain());
      if (trace.classes.contains(name)) {
        trace.loaded(name, false);
      } else if (library != LibraryUse.NONE && !trace.libraries.paths.isEmpty()) {
        trace.libraries.defineUnprobed(name, Math.max(library, LibraryUse.NONE));
      }
    }
  }

  /** Takes a binary or an internal name. Other agents may put classes among the JDK's. */
  private static boolean isOfJdkOrAgent(String name, ClassLoader loader) {
    if (loader != null) {
      return name.startsWith("dev.tsr.agent.") || name.startsWith("dev/tsr/agent/");
    }
    return name.startsWith("java")
        || name.startsWith("sun")
        || name.startsWith("jdk")
        || name.startsWith("sun", "com.".length());
  }

  @Override
  public byte[] transform(
      ClassLoader loader, String given, Class<?> previous, ProtectionDomain domain, byte[] bytes) {
    // A loader need not name the class that it defines.
    String name = given != null || loader == null ? given : new ClassReader(bytes).getClassName();
    if (name == null) {
      return null;
    }
    if (previous == null && !name.startsWith("dev/tsr/agent/")) {
      trace.countLoad();
    }
    int library = isOfJdkOrAgent(name, loader) ? LibraryUse.NONE : sources.note(domain);
    if (!trace.classes.contains(name)) {
      if (library == CodeSources.NOWHERE && !trace.libraries.paths.isEmpty()) {
        trace.libraries.defineUnprobed(name, LibraryUse.NONE);
      }
      return library > LibraryUse.NONE
          ? probeLibrary(name, library, previous == null ? loader : null, bytes)
          : mirrorIfCovered(name, bytes, null);
    }
    if (library > LibraryUse.NONE) {
      // The project has a class of this name too.
      trace.libraries.defineUnprobed(name, library);
    }
    return mirrorIfCovered(name, bytes, probeOrReport(name, loader, previous, bytes));
  }

  /** {@code loader} is null if the class is only being retransformed. */
  private byte[] probeLibrary(String name, int library, ClassLoader loader, byte[] bytes) {
    try {
      byte[] probed =
          EntryProbes.insert(bytes, new LibraryProbes(name, library, bytes, trace.libraries));
      if (loader == null || !state.watchesInLibrary(name)) {
        return probed;
      }
      state.defined(name, loader, bytes);
      return ScopeProbes.insert(name, probed, Collections.emptyMap(), trace.sharedWork);
    } catch (RuntimeException | Error tooLargeOrTooNew) {
      trace.libraries.defineUnprobed(name, library);
      return null;
    }
  }

  private byte[] mirrorIfCovered(String name, byte[] bytes, byte[] probed) {
    boolean isCovered = options.covered.contains(name);
    byte[] mirrored = isCovered ? mirror(name, probed == null ? bytes : probed) : null;
    return mirrored == null ? probed : mirrored;
  }

  private byte[] mirror(String name, byte[] bytes) {
    try {
      return MirrorProbes.insert(bytes, trace.slots);
    } catch (RuntimeException | Error failure) {
      trace.problem(
          "JaCoCo's probes in "
              + name.replace('/', '.')
              + " cannot be followed; leave that class out with the `excludes` of JaCoCo's agent: "
              + failure);
      return null;
    }
  }

  private byte[] probeOrReport(String name, ClassLoader loader, Class<?> previous, byte[] bytes) {
    byte[] probed;
    try {
      if (previous == null) {
        state.defined(name, loader, bytes);
      }
      probed = probe(name, bytes);
    } catch (RuntimeException | Error tooLargeOrTooNew) {
      probed = null;
    }
    if (probed != null && state.isLooking()) {
      trace.loadedByAgent(name);
    } else if (previous == null || probed == null) {
      trace.loaded(name, probed != null);
    }
    return probed;
  }

  private byte[] probe(String name, byte[] bytes) {
    ProjectProbes entries = new ProjectProbes(name, trace.slots);
    byte[] probed = EntryProbes.insert(bytes, entries);
    Map<String, Memo> memos = options.memos(name);
    return entries.hasInitialiser || !memos.isEmpty()
        ? ScopeProbes.insert(name, probed, memos, trace.sharedWork)
        : probed;
  }
}
