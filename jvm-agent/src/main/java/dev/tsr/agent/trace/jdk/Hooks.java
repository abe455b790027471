package dev.tsr.agent.trace.jdk;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Collects hooks by class, in words that let a table read as rows. */
final class Hooks {
  final Map<String, List<Hook>> byClass = new HashMap<>();

  private String owner;
  private Signal signal;
  private Object[] operands;

  /** The class of the hooks that follow, by its internal name. */
  Hooks in(String name) {
    owner = name;
    return this;
  }

  /** What the hooks that follow send. */
  Hooks send(Signal sent, Object... given) {
    signal = sent;
    operands = given.clone();
    return this;
  }

  Hooks at(String... methods) {
    return add(true, false, methods);
  }

  Hooks after(String... methods) {
    return add(true, true, methods);
  }

  /** At methods that only some releases add, as a faster way to do what a required one does. */
  Hooks atShortcuts(String... methods) {
    return add(false, false, methods);
  }

  private Hooks add(boolean required, boolean atReturn, String[] methods) {
    byClass.putIfAbsent(owner, new ArrayList<>());
    for (String method : methods) {
      byClass.get(owner).add(new Hook(method, required, atReturn, signal, operands));
    }
    return this;
  }
}
