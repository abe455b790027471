package dev.tsr.agent.trace.jdk;

import dev.tsr.agent.trace.Slots;
import dev.tsr.agent.trace.jdk.Callers.Need;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Notes which system properties, or which variables, are asked for. It never sees a value. */
final class Settings {
  /** A name that is asked for more often is credited to everyone, with no walk of the stack. */
  private static final int WALKS = 500;

  private final Slots slots;
  private final Callers callers;
  private final String one;
  private final String all;
  private final Map<String, Asked> asked = new ConcurrentHashMap<>();
  private final Map<String, Asked> askedFromList = new ConcurrentHashMap<>();
  private final ListedNames listed = new ListedNames();

  Settings(Slots slots, Callers callers, String one, String all) {
    this.slots = slots;
    this.callers = callers;
    this.one = one;
    this.all = all;
    asked.put("", new Asked(null));
  }

  void lookUp(Object key) {
    if (!(key instanceof String)) {
      return;
    }
    String name = (String) key;
    if (name.equals("java.class.path") && callers.copiers.isKeepingProperties()) {
      Asker asker = callers.of(Need.SETTING);
      Slots.hit(
          slots.of(one, name, "kept", (asker == Asker.NOBODY ? Asker.LIBRARY : asker).reader));
      return;
    }
    boolean isListed = listed.has(name);
    if (isListed && callers.copiers.isSearching()) {
      return;
    }
    Map<String, Asked> names = isListed ? askedFromList : asked;
    Asked known = names.get(name);
    if (known == null) {
      known = new Asked(isListed ? "listed" : null);
      names.put(name, known);
    }
    if (known.walks < WALKS) {
      known.walks++;
      Asker asker = callers.of(Need.SETTING);
      hit(
          known,
          name,
          asker == Asker.FRAMEWORK && configuresFramework(name) ? Asker.LIBRARY : asker);
    } else {
      hit(known, name, Asker.PROJECT);
      hit(known, name, Asker.LIBRARY);
    }
  }

  void walk(Map<?, ?> table) {
    listed.update(table);
    String[] parts = callers.copiers.copied();
    Asker asker = parts != null && parts.length == 0 ? Asker.NOBODY : callers.of(Need.ALL_SETTINGS);
    if (asker != Asker.NOBODY && parts == null) {
      Slots.hit(slots.of(all, "", null, asker.reader));
    } else if (asker != Asker.NOBODY) {
      for (String part : parts) {
        String sought =
            part.startsWith("*")
                ? "ending"
                : part.startsWith("=") ? "holding" : SettingInputs.BEGINNING;
        String name = sought.equals(SettingInputs.BEGINNING) ? part : part.substring(1);
        String reader = (asker.reader != null ? asker : Asker.LIBRARY).reader;
        Slots.hit(slots.of("relaxed", name, sought, reader));
      }
    }
  }

  /** A framework reads these once, in whichever test comes first, and keeps them. */
  private static boolean configuresFramework(String name) {
    return name.startsWith("junit.") || name.startsWith("testng.") || name.startsWith("spock.");
  }

  private void hit(Asked known, String name, Asker asker) {
    if (asker != Asker.NOBODY) {
      Integer slot = known.slots.get(asker);
      if (slot == null) {
        slot = slots.of(one, name, known.member, asker.reader);
        known.slots.put(asker, slot);
      }
      Slots.hit(slot);
    }
  }

  /** Threads may race here: at worst they walk or look up once more. */
  private static final class Asked {
    final Map<Asker, Integer> slots = new ConcurrentHashMap<>(4);
    final String member;
    int walks;

    Asked(String member) {
      this.member = member;
    }
  }
}
