package dev.tsr.agent;

import dev.tsr.agent.coverage.LoadedClasses;
import dev.tsr.agent.coverage.Probes;
import dev.tsr.agent.framework.Session;
import dev.tsr.agent.hook.Weaver;
import dev.tsr.agent.record.Recorder;
import dev.tsr.agent.select.Options;
import dev.tsr.agent.select.TraceOptions;
import dev.tsr.agent.trace.JacocoSlots;
import dev.tsr.agent.trace.Trace;
import dev.tsr.agent.trace.Tracer;
import dev.tsr.agent.trace.jdk.JdkHooks;
import dev.tsr.agent.trace.probe.Prober;
import java.io.File;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.util.Set;

/** Puts the agent together from its options. */
public final class Startup {
  private Startup() {}

  /** Starts the agent; {@code entry} is the {@link Agent} class that woven code can reach. */
  public static void start(String optionsPath, Instrumentation instrumentation, Class<?> entry)
      throws IOException, ReflectiveOperationException {
    if (entry.getField("hooks").get(null) != null) {
      throw new IllegalStateException("it is on the command line twice, and the first one counts");
    }
    Options options = Options.read(optionsPath);
    Session session = new Session(options.selection, new Weaver(instrumentation));
    Trace trace = options.trace == null ? null : trace(options.trace, instrumentation, session);
    boolean carries = trace != null && options.trace.jacoco != null;
    if (options.record != null || carries) {
      followJacoco(options, instrumentation, session, carries ? trace : null);
    }
    if (session.listens()) {
      Runtime.getRuntime().addShutdownHook(new Thread(session::close, "tsr-shutdown"));
    }
    entry.getField("hooks").set(null, new Dispatcher(session));
    session.weaver.start(session.listens(), session::problem);
    if (trace != null) {
      try {
        JdkHooks.install(trace, instrumentation);
      } catch (IOException | ReflectiveOperationException | RuntimeException | LinkageError e) {
        trace.problem("the JDK could not be observed: " + e);
      }
    }
  }

  /** For a recording, for {@code trace} unless that is null, or for both. */
  private static void followJacoco(
      Options options, Instrumentation instrumentation, Session session, Trace trace)
      throws IOException {
    Set<String> classes = options.record != null ? options.classes : options.trace.covered;
    Probes probes = new Probes(classes, session.weaver, session::problem);
    session.follow(probes);
    if (trace != null) {
      JacocoSlots.follow(probes, trace);
    }
    if (options.record != null) {
      LoadedClasses loaded = new LoadedClasses(options.classes);
      session.record(new Recorder(new File(options.record), loaded, probes));
      instrumentation.addTransformer(loaded);
    }
    try {
      if (options.record == null) {
        probes.borrow(options.trace.jacoco);
      } else if (options.classes != null) {
        probes.record(instrumentation, options.jacoco);
      }
    } catch (IOException | ReflectiveOperationException | RuntimeException failure) {
      Throwable cause = failure.getCause() == null ? failure : failure.getCause();
      session.problem("JaCoCo could not be started: " + cause);
    }
  }

  private static Trace trace(TraceOptions options, Instrumentation instrumentation, Session session)
      throws IOException, ReflectiveOperationException {
    Trace trace = Trace.start(options, instrumentation, session::warn);
    Prober prober = new Prober(trace, options, instrumentation);
    prober.start();
    session.trace(new Tracer(trace, prober::reportMissed));
    return trace;
  }
}
