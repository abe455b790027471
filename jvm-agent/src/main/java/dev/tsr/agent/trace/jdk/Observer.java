package dev.tsr.agent.trace.jdk;

import dev.tsr.agent.trace.Trace;
import dev.tsr.agent.trace.boot.TsrHooks;
import java.io.IOException;
import java.net.JarURLConnection;
import java.net.URLClassLoader;
import java.util.Properties;

/** Passes each {@link Signal} on. It ignores those that it causes, and lets no failure out. */
final class Observer extends TsrHooks {
  private static final Signal[] SIGNALS = Signal.values();

  private final ThreadLocal<boolean[]> observing = new ThreadLocal<>();
  private final Trace trace;
  private final FileInputs files;
  private final ResourceInputs resources;
  private final Settings properties;
  private final Settings variables;
  private final Outside outside;
  private final Reflections reflections;

  // Code may still hold the first table after a test has replaced it.
  private final Properties firstTable = System.getProperties();
  private volatile Properties table = firstTable;

  private Observer(Trace trace) throws IOException {
    this.trace = trace;
    Callers callers = new Callers(trace.classes);
    Locations locations = new Locations(trace.folder);
    files = new FileInputs(trace, callers, locations);
    resources = new ResourceInputs(trace.slots, callers, locations, files);
    properties = new Settings(trace.slots, callers, "property", "properties");
    variables = new Settings(trace.slots, callers, "variable", "variables");
    outside = new Outside(trace.slots, callers);
    reflections = new Reflections(trace, callers);
  }

  static void start(Trace trace) throws IOException {
    Observer observer = new Observer(trace);
    // Loads what the dispatch needs, which a hook must not have to.
    observer.observe(Signal.METHODS.ordinal(), Object.class, null);
    TsrHooks.start(observer);
  }

  @Override
  protected boolean isObserving() {
    boolean[] inside = observing.get();
    return inside != null && inside[0];
  }

  @Override
  protected void observe(int number, Object subject, Object detail) {
    Signal signal = SIGNALS[number];
    if (isIdle(signal, subject)) {
      return;
    }
    boolean[] inside = observing.get();
    if (inside == null) {
      inside = new boolean[1];
      observing.set(inside);
    } else if (inside[0]) {
      return;
    }
    inside[0] = true;
    try {
      dispatch(signal, subject, detail);
    } catch (StackOverflowError overflow) {
      // The test's own recursion, which could as well have ended in the JDK's next call.
      throw overflow;
    } catch (Throwable failure) {
      trace.problem("a call of the JDK could not be noted: " + failure);
    } finally {
      inside[0] = false;
    }
  }

  private boolean isIdle(Signal signal, Object subject) {
    if (signal == Signal.TABLE_LOOKUP
        || signal == Signal.TABLE_CHANGE
        || signal == Signal.TABLE_WALK) {
      return subject != table && subject != firstTable;
    }
    // A plain table tells of the lookup itself.
    return signal == Signal.PROPERTY && table.getClass() == Properties.class;
  }

  private void dispatch(Signal signal, Object subject, Object detail) throws IOException {
    switch (signal) {
      case READ:
        files.read(subject);
        break;
      case EXISTS:
        files.ask("exists", subject);
        break;
      case SIZE:
        files.ask("size", subject);
        break;
      case LIST:
        files.ask("list", subject);
        break;
      case WRITE:
      case CREATED:
        files.write(subject, signal == Signal.CREATED);
        break;
      case CREATE:
      case DELETE:
        files.changeIf(signal == Signal.DELETE, subject);
        break;
      case OPEN:
        files.open(subject, detail);
        break;
      case COPY:
        files.copy(subject, detail);
        break;
      case MOVE:
        files.move(subject, detail);
        break;
      case LINK:
        files.link(subject, detail);
        break;
      case JAR_ENTRY:
        resources.connect((JarURLConnection) subject);
        break;
      case RESOURCE:
        resources.lookUp("resource", (String) subject, (URLClassLoader) detail);
        break;
      case RESOURCES:
        resources.lookUp("resources", (String) subject, (URLClassLoader) detail);
        break;
      case MODULE_RESOURCE:
        resources.lookUpInModule((String) subject, (String) detail);
        break;
      case MODULE_SERVICES:
        resources.lookUpServices();
        break;
      case BUNDLE:
        resources.lookUpBundle((String) subject);
        break;
      case TABLE_LOOKUP:
        properties.lookUp(detail);
        break;
      case TABLE_CHANGE:
        properties.change(detail);
        break;
      case TABLE_WALK:
        properties.walk();
        break;
      case PROPERTY:
        properties.lookUp(subject);
        break;
      case PROPERTIES_REPLACED:
        table = System.getProperties();
        break;
      case VARIABLE:
        variables.lookUp(subject);
        break;
      case VARIABLES:
        variables.walk();
        break;
      case PROCESS:
        outside.start((String[]) subject);
        break;
      case CONNECT:
        outside.connect(subject);
        break;
      case BOUND:
        outside.bound(subject);
        break;
      case LIBRARY:
        outside.load(subject);
        break;
      default:
        dispatchReflection(signal, subject, detail);
    }
  }

  private void dispatchReflection(Signal signal, Object subject, Object detail) {
    switch (signal) {
      case FIELDS:
        reflections.declared(subject, Reflections.FIELDS);
        break;
      case METHODS:
        reflections.declared(subject, Reflections.METHODS);
        break;
      case RECORD_COMPONENTS:
        reflections.declared(subject, Reflections.FIELDS | Reflections.METHODS);
        break;
      case INHERITED_FIELDS:
        reflections.inherited(subject, Reflections.FIELDS, null);
        break;
      case INHERITED_METHODS:
        reflections.inherited(subject, Reflections.METHODS, detail);
        break;
      case BOUND_METHOD:
        reflections.inherited(
            subject == null ? null : subject.getClass(), Reflections.METHODS, null);
        break;
      case ANNOTATIONS:
        reflections.annotations((Class<?>) subject);
        break;
      case FOR_NAME:
        reflections.declared(subject, Reflections.HEADER);
        reflections.missing(subject == null ? (String) detail : null);
        break;
      case MISSING:
        reflections.missing((String) subject);
        break;
      default:
        throw new IllegalArgumentException(signal.name());
    }
  }
}
