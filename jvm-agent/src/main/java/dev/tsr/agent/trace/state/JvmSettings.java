package dev.tsr.agent.trace.state;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TimeZone;

/**
 * Notes changes to the system properties, the default locale and zone, and the static mocks. It
 * reads the JDK's fields, since asking for a default would set it.
 */
final class JvmSettings {
  private static final String DEFAULTS = "defaults";
  private static final String ZONE = "user.timezone";

  /** Marks a zone that a test has made, whose name doesn't tell its rules. */
  private static final String OWN_ZONE = "own ";

  /** To be compared in each look. They have no names, as their changes are reported here. */
  final List<Root> roots = new ArrayList<>();

  final OpenMocks openMocks = new OpenMocks();

  private final Heap heap;
  private final Findings findings;
  private final Map<Object, Object> setByContexts;
  private Map<Object, Object> properties = new HashMap<>(System.getProperties());
  private Map<String, String> defaults;
  private Object mocks = openMocks.state();

  /** What each root that a test class has changed held when that class began, and holds now. */
  private final Map<String, Object[]> thenAndNow = new HashMap<>();

  JvmSettings(Heap heap, Findings findings, Map<Object, Object> setByContexts) {
    this.setByContexts = setByContexts;
    this.heap = heap;
    this.findings = findings;
    watch(System.class, "props");
    watch(Locale.class, "defaultLocale");
    watch(Locale.class, "defaultDisplayLocale");
    watch(Locale.class, "defaultFormatLocale");
    watch(TimeZone.class, "defaultTimeZone");
    defaults = defaults();
  }

  private void watch(Class<?> owner, String name) {
    Root root = new Root(null, Statics.rootOf(StaticField.of(Memory.field(owner, name))).top);
    heap.adopt(root);
    roots.add(root);
  }

  /** Follows a comparison of its {@link #roots}. */
  void report() {
    Object mocksBefore = mocks;
    mocks = openMocks.state();
    if (!mocks.equals(mocksBefore)) {
      changed(OpenMocks.ROOT, mocksBefore, mocks);
    }
    boolean hasDiffered = false;
    for (Root root : roots) {
      hasDiffered |= heap.hasDiffered(root);
    }
    if (!hasDiffered) {
      return;
    }
    Map<Object, Object> before = properties;
    synchronized (System.getProperties()) {
      properties = new HashMap<>(System.getProperties());
    }
    Set<Object> names = new HashSet<>(before.keySet());
    names.addAll(properties.keySet());
    // The JDK sets this itself when it first needs the zone, and never reads it again.
    if (read(TimeZone.class, "defaultTimeZone", null) != null
        && "".equals(before.getOrDefault(ZONE, ""))) {
      names.remove(ZONE);
    }
    for (Object name : names) {
      Object now = properties.get(name);
      if (name instanceof String
          && !Objects.equals(before.get(name), now)
          && !setByContexts.remove(name, now)) {
        changed("property " + name, before.get(name), now);
      }
    }
    Map<String, String> then = defaults;
    defaults = defaults();
    if (!defaults.equals(then)) {
      findings.changed(DEFAULTS, DEFAULTS, Snapshot.OTHER_VALUE);
      for (Map.Entry<String, String> now : defaults.entrySet()) {
        if (!now.getValue().equals(then.get(now.getKey()))) {
          findings.leaves(
              now.getKey(), now.getValue().startsWith(OWN_ZONE) ? null : now.getValue());
        }
      }
    }
  }

  private void changed(String root, Object before, Object now) {
    findings.changed(root, root, Snapshot.OTHER_VALUE);
    thenAndNow.putIfAbsent(root, new Object[] {before, null});
    thenAndNow.get(root)[1] = now;
  }

  void forgetChanges() {
    thenAndNow.clear();
  }

  /** Adds the roots that have changed since then, and are again as they were. */
  void addRestored(Set<String> restored) {
    for (Map.Entry<String, Object[]> root : thenAndNow.entrySet()) {
      if (Objects.equals(root.getValue()[0], root.getValue()[1])) {
        restored.add(root.getKey());
      }
    }
  }

  /** What is not set yet counts as what it will be set to. */
  private Map<String, String> defaults() {
    Object locale = read(Locale.class, "defaultLocale", null);
    Map<String, String> all = new HashMap<>();
    all.put("locale", words(locale));
    all.put("display", words(read(Locale.class, "defaultDisplayLocale", locale)));
    all.put("format", words(read(Locale.class, "defaultFormatLocale", locale)));
    TimeZone zone = (TimeZone) read(TimeZone.class, "defaultTimeZone", null);
    if (zone == null || zone.getID().equals(properties.get(ZONE))) {
      all.put("zone", "the system's");
    } else if (zone.getClass().getName().equals("sun.util.calendar.ZoneInfo")) {
      all.put("zone", zone.getID() + ' ' + zone.getRawOffset());
    } else {
      all.put("zone", OWN_ZONE + zone.getID());
    }
    return all;
  }

  /** The root locale has an empty name, which would pass for an unknown value. */
  private static String words(Object locale) {
    return "[" + locale + ']';
  }

  private static Object read(Class<?> owner, String name, Object ifUnset) {
    Field field = Memory.field(owner, name);
    Object value = Memory.object(Memory.base(field), Memory.offset(field));
    return value == null ? ifUnset : value;
  }
}
