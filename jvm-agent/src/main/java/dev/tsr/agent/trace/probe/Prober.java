package dev.tsr.agent.trace.probe;

import dev.tsr.agent.select.Memo;
import dev.tsr.agent.select.TraceOptions;
import dev.tsr.agent.trace.StateObserver;
import dev.tsr.agent.trace.Trace;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.security.ProtectionDomain;
import java.util.Map;
import org.objectweb.asm.ClassReader;

/** Gives the project's classes their probes as they load, and says what was loaded from where. */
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
    for (Class<?> type : instrumentation.getAllLoadedClasses()) {
      if (type.getClassLoader() != null && !type.getName().startsWith("dev.tsr.agent.")) {
        sources.note(type.getProtectionDomain());
      }
    }
    reportMissed();
  }

  /** Reports the classes that loaded before the agent, or on a stack too full to call it. */
  public void reportMissed() {
    for (Class<?> type : instrumentation.getAllLoadedClasses()) {
      if (type.getClassLoader() != null) {
        String name = type.getName().replace('.', '/');
        if (trace.classes.contains(name) && !trace.hasLoaded(name)) {
          trace.loaded(name, false);
        }
      }
    }
  }

  @Override
  public byte[] transform(
      ClassLoader loader, String given, Class<?> previous, ProtectionDomain domain, byte[] bytes) {
    if (loader != null) {
      sources.note(domain);
    }
    // A loader need not name the class that it defines.
    String name = given != null || loader == null ? given : new ClassReader(bytes).getClassName();
    if (name == null) {
      return null;
    }
    if (previous == null && !name.startsWith("dev/tsr/agent/")) {
      trace.countLoad();
    }
    byte[] probed =
        trace.classes.contains(name) ? probeOrReport(name, loader, previous, bytes) : null;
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
    EntryProbes entries = new EntryProbes(name, bytes, trace.slots);
    byte[] probed = entries.insert();
    Map<String, Memo> memos = options.memos(name);
    return entries.hasInitialiser() || !memos.isEmpty()
        ? ScopeProbes.insert(name, probed, memos, trace.sharedWork)
        : probed;
  }
}
