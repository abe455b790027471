package dev.tsr.agent.trace.jdk;

import dev.tsr.agent.trace.Slots;
import dev.tsr.agent.trace.Trace;
import dev.tsr.agent.trace.jdk.Callers.Need;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ConcurrentHashMap;

/** Follows the tables of system properties and variables, and frameworks' copies of them. */
final class SettingInputs implements Watcher {
  /** The member of a {@code relaxed} slot that stands for all the names that begin alike. */
  static final String BEGINNING = "beginning";

  private final Trace trace;
  private final Slots slots;
  private final Callers callers;
  private final Settings properties;
  private final Settings variables;
  private final Map<String, String> environment = System.getenv();

  // The slots by name. A context's start asks for each of thousands in each of its sources.
  private final Map<String, Integer> names = new ConcurrentHashMap<>();
  private final Map<String, Integer> beginnings = new ConcurrentHashMap<>();

  // Code may still hold the first table after a test has replaced it.
  private final Properties firstTable = System.getProperties();
  private volatile Properties table = firstTable;

  SettingInputs(Trace trace, Callers callers) {
    this.trace = trace;
    this.callers = callers;
    slots = trace.slots;
    properties = new Settings(slots, callers, "property", "properties");
    variables = new Settings(slots, callers, "variable", "variables");
  }

  @Override
  public boolean ignores(Signal signal, Object subject) {
    if (signal == Signal.TABLE_LOOKUP || signal == Signal.TABLE_WALK) {
      return subject != table && subject != firstTable;
    }
    // A plain table tells of the lookup itself, and so does the JDK's own map.
    return signal == Signal.PROPERTY && table.getClass() == Properties.class
        || signal == Signal.VARIABLES_GIVEN && subject == environment;
  }

  @Override
  public void hear(Signal signal, Object subject, Object detail, Object context) {
    switch (signal) {
      case TABLE_LOOKUP:
        properties.lookUp(detail);
        break;
      case TABLE_WALK:
        properties.walk((Map<?, ?>) subject);
        break;
      case PROPERTY:
        properties.lookUp(subject);
        break;
      case PROPERTY_SET:
        noteSetter(subject, detail);
        break;
      case PROPERTIES_REPLACED:
        table = System.getProperties();
        break;
      case VARIABLE:
        variables.lookUp(subject);
        break;
      case VARIABLES:
      case VARIABLES_GIVEN:
        variables.walk(environment);
        break;
      case RELAXED:
        lookUp(subject, null, names);
        break;
      case RELAXED_BEGINNING:
        lookUp(subject, BEGINNING, beginnings);
        break;
      default:
        break;
    }
  }

  private void noteSetter(Object name, Object value) {
    if (name != null
        && value != null
        && trace.startingContexts.get() > 0
        && callers.of(Need.ACTION) != Asker.PROJECT) {
      trace.setByContexts.put(name, value);
    }
  }

  private void lookUp(Object key, String member, Map<String, Integer> known) {
    if (key == null) {
      return;
    }
    String name = key.toString();
    Integer slot = known.get(name);
    if (slot == null) {
      slot = slots.of("relaxed", name, member, Asker.CONTAINER.reader);
      known.put(name, slot);
    }
    Slots.hit(slot);
  }
}
