package dev.tsr.agent;

import dev.tsr.agent.coverage.Jacoco;
import dev.tsr.agent.framework.Session;
import dev.tsr.agent.hook.Weaver;
import dev.tsr.agent.select.Options;
import dev.tsr.agent.trace.FixtureTracer;
import dev.tsr.agent.trace.JavaLang;
import dev.tsr.agent.trace.Trace;
import dev.tsr.agent.trace.Tracer;
import dev.tsr.agent.trace.jdk.JdkHooks;
import dev.tsr.agent.trace.probe.Prober;
import dev.tsr.agent.trace.state.StateWatch;
import java.io.IOException;
import java.lang.instrument.Instrumentation;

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
    Trace trace = options.trace == null ? null : trace(options, instrumentation, session);
    entry.getField("hooks").set(null, new Dispatcher(session));
    session.weaver.start(session.traces(), session::problem);
    // Without the project's classes, the trace is only for times and coverage.
    if (trace != null && !trace.classes.isEmpty()) {
      try {
        JdkHooks.install(trace, instrumentation);
      } catch (IOException | ReflectiveOperationException | RuntimeException | LinkageError e) {
        trace.problem("the JDK could not be observed: " + e);
      }
    }
  }

  private static Trace trace(Options options, Instrumentation instrumentation, Session session)
      throws IOException, ReflectiveOperationException {
    Trace trace = Trace.start(options.trace, instrumentation, session::warn);
    StateWatch state = StateWatch.start(trace, options.trace.watched, instrumentation);
    trace.sharedWork.connect(state);
    Prober prober = new Prober(trace, options.trace, state, instrumentation);
    prober.start();
    Tracer tracer = new Tracer(trace, state, options.serial, prober::reportMissed);
    session.trace(tracer, new FixtureTracer(trace, state, tracer), options.serial);
    JavaLang.aroundShutdownHooks(session::close, tracer::shutdownHooksEnded);
    try {
      if (options.jacoco != null) {
        Jacoco.ensure(instrumentation, options.jacoco, options.trace.covered, session::problem);
      }
    } catch (IOException | ReflectiveOperationException | RuntimeException failure) {
      Throwable cause = failure.getCause() == null ? failure : failure.getCause();
      session.problem("JaCoCo could not be started: " + cause);
    }
    return trace;
  }
}
