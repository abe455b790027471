package dev.tsr.agent.trace.jdk;

import java.util.Set;

/** Tells from the classes on this thread's stack who is asking. */
final class Callers {
  /** What is being asked for, since a class may pass on one thing and cache another. */
  enum Need {
    FILE,
    RESOURCE,
    SETTING,
    /** What no cache keeps for later tests: a write, a process, a connection. */
    ACTION,
    ALL_SETTINGS
  }

  private final Stack stack = new Stack();
  private final Roles roles;

  Callers(Set<String> project) {
    roles = new Roles(project);
    // Loads what a walk needs, which a hook must not have to.
    of(Need.FILE);
    ofReflection();
  }

  Asker of(Need need) {
    return nearest(need, false);
  }

  Asker ofRead(Need need, String name) {
    return nearest(need, name.endsWith(".class"));
  }

  /** The nearest caller that is no plumbing, unless that is a library at work for a tool. */
  private Asker nearest(Need need, boolean isClassFile) {
    boolean setting = need == Need.SETTING || need == Need.ALL_SETTINGS;
    boolean kept = need != Need.ACTION && need != Need.ALL_SETTINGS;
    Asker library = null;
    boolean pooled = false;
    boolean scans = false;
    for (Class<?> type : stack.classes()) {
      Role role = roles.get(type);
      if (setting && (role == Role.PLUMBING || role == Role.POOL)) {
        role = Role.JDK;
      }
      switch (role) {
        case PROJECT:
          return library == null ? Asker.PROJECT : library;
        case FRAMEWORK:
        case FRAMEWORK_HELPER:
          return library == null ? Asker.FRAMEWORK : library;
        case BUILD_TOOL:
        case HOUSEKEEPING:
          return Asker.NOBODY;
        case INSTRUMENT:
          return library == null ? Asker.NOBODY : library;
        case LOADER:
          if (library == null && need != Need.RESOURCE) {
            return Asker.NOBODY;
          }
          break;
        case JDK:
        case LINKER:
          // Tests share the JDK's caches with whoever filled them.
          if (library == null && kept) {
            return Asker.LIBRARY;
          }
          library = library == null ? Asker.LIBRARY : library;
          break;
        case MOCK_MAKER:
          if (library == null) {
            return Asker.NOBODY;
          }
          break;
        case SPRING:
          library = library == null || scans ? Asker.SPRING : library;
          break;
        case SCANNER:
          scans = isClassFile;
          library = library == null ? Asker.LIBRARY : library;
          break;
        case LIBRARY:
          library = library == null ? Asker.LIBRARY : library;
          break;
        case POOL:
          pooled = true;
          break;
        default:
          break;
      }
    }
    if (library != null) {
      return library;
    }
    return pooled ? Asker.PROJECT : Asker.NOBODY;
  }

  /** Who reflects: nobody, the framework (build tools search for tests too), else a library. */
  Asker ofReflection() {
    // Serialisation and beans keep what they found, even if a framework asked first.
    boolean cached = false;
    for (Class<?> type : stack.classes()) {
      switch (roles.get(type)) {
        case HOOK:
        case CONDUIT:
        case FRAMEWORK_HELPER:
          break;
        case PLUMBING:
        case POOL:
        case LOADER:
        case JDK:
          cached = true;
          break;
        case LINKER:
        case INSTRUMENT:
        case HOUSEKEEPING:
          return Asker.NOBODY;
        case FRAMEWORK:
        case BUILD_TOOL:
          return cached ? Asker.LIBRARY : Asker.FRAMEWORK;
        default:
          return Asker.LIBRARY;
      }
    }
    return cached ? Asker.LIBRARY : Asker.NOBODY;
  }

  /** Whether the project itself loads native code. The JDK loads its own beneath any test. */
  boolean isProjectLoading() {
    for (Class<?> type : stack.classes()) {
      Role role = roles.get(type);
      boolean passes = role == Role.HOOK || role == Role.CONDUIT || role == Role.LANGUAGE;
      if (!passes && type != Runtime.class && !type.getName().endsWith(".foreign.SymbolLookup")) {
        return role == Role.PROJECT;
      }
    }
    return false;
  }

  /** Never installed: it is the one way to the stack's classes that every JDK has. */
  private static final class Stack extends SecurityManager {
    Class<?>[] classes() {
      return getClassContext();
    }
  }
}
