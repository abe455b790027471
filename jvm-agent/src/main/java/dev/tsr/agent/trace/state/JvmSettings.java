package dev.tsr.agent.trace.state;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TimeZone;

/**
 * Notes changes to the system properties, the default locale and the default zone. It reads the
 * JDK's fields, since asking for a default would set it.
 */
final class JvmSettings {
  private static final String DEFAULTS = "defaults";
  private static final String ZONE = "user.timezone";

  /** To be compared in each look. They have no names, as their changes are reported here. */
  final List<Root> roots = new ArrayList<>();

  private final Heap heap;
  private final Findings findings;
  private Map<Object, Object> properties = new HashMap<>(System.getProperties());
  private List<Object> defaults;

  JvmSettings(Heap heap, Findings findings) {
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
    Root root = new Root(null, Statics.rootOf(Memory.field(owner, name)).top);
    heap.adopt(root);
    roots.add(root);
  }

  /** Follows a comparison of its {@link #roots}. */
  void report() {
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
      if (name instanceof String && !Objects.equals(before.get(name), properties.get(name))) {
        findings.changed("property " + name, "property " + name, Snapshot.OTHER_VALUE);
      }
    }
    if (!defaults.equals(defaults())) {
      findings.changed(DEFAULTS, DEFAULTS, Snapshot.OTHER_VALUE);
      defaults = defaults();
    }
  }

  /** What is not set yet counts as what it will be set to. */
  private List<Object> defaults() {
    Object locale = read(Locale.class, "defaultLocale", null);
    TimeZone zone = (TimeZone) read(TimeZone.class, "defaultTimeZone", null);
    boolean isSystemZone = zone == null || zone.getID().equals(properties.get(ZONE));
    return Arrays.asList(
        locale,
        read(Locale.class, "defaultDisplayLocale", locale),
        read(Locale.class, "defaultFormatLocale", locale),
        isSystemZone ? null : zone.getID());
  }

  private static Object read(Class<?> owner, String name, Object ifUnset) {
    Field field = Memory.field(owner, name);
    Object value = Memory.object(Memory.base(field), Memory.offset(field));
    return value == null ? ifUnset : value;
  }
}
