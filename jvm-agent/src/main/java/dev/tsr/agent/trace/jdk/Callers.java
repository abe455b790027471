package dev.tsr.agent.trace.jdk;

import dev.tsr.agent.trace.Trace;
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

  final Stack stack;
  final LibraryClasses libraryClasses;
  final LibraryChains chains;
  final ClassFileReads classFiles;
  final Copiers copiers;

  private final Set<String> served;
  private final Libraries libraries;

  Callers(Trace trace, Libraries libraries) {
    this.libraries = libraries;
    served = trace.served;
    stack = new Stack(new Roles(trace.classes, libraries));
    libraryClasses = new LibraryClasses(trace.libraries);
    chains = new LibraryChains(stack, libraryClasses, libraries.carriers);
    classFiles = new ClassFileReads(stack, trace.classes, libraries.indexers);
    copiers = new Copiers(stack, libraries.copiers);
    // Loads what a walk needs, which a hook must not have to.
    of(Need.FILE);
    ofReflection();
    copiers.copied();
    chains.libraries();
  }

  Asker of(Need need) {
    return nearest(need, false);
  }

  Asker ofRead(Need need, String name) {
    boolean isClassFile = name.endsWith(".class");
    Asker asker = nearest(need, isClassFile);
    // A container's own scan leaves endpoints and queries out, but the project may scan for them.
    return isClassFile
            && asker == Asker.CONTAINER
            && ClassFileReads.isAmong(served, name)
            && stack.isForProject()
        ? Asker.PROJECT
        : asker;
  }

  /** Who calls a library's hooked method. It is nobody if that method's own class does. */
  Asker ofHookedMethod() {
    Class<?> hooked = null;
    for (Class<?> type : stack.classes()) {
      Role role = stack.roleOf(type);
      if (role == Role.HOOK || role == Role.CONDUIT || role == Role.LANGUAGE) {
        continue;
      } else if (hooked == null) {
        hooked = type;
      } else if (type == hooked) {
        return Asker.NOBODY;
      } else {
        return role == Role.PROJECT
            ? Asker.PROJECT
            : role == Role.CONTAINER ? Asker.CONTAINER : libraryClasses.asker(type);
      }
    }
    return Asker.LIBRARY;
  }

  /** The nearest caller that is no plumbing, unless that is a library at work for a tool. */
  private Asker nearest(Need need, boolean isClassFile) {
    boolean setting = need == Need.SETTING || need == Need.ALL_SETTINGS;
    boolean kept = need != Need.ACTION && need != Need.ALL_SETTINGS;
    Asker library = null;
    boolean pooled = false;
    boolean scans = false;
    for (Class<?> type : stack.classes()) {
      Role role = stack.roleOf(type);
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
          if (library == null && need != Need.RESOURCE) {
            return Asker.NOBODY;
          }
          library = library == null ? libraryClasses.asker(type) : library;
          break;
        case CONTAINER:
          library = library == null || scans ? Asker.CONTAINER : library;
          break;
        case PARSER:
          library = library == null || library == Asker.CONTAINER ? Asker.PARSER : library;
          break;
        case SCANNER:
        case LIBRARY:
          scans |= role == Role.SCANNER && isClassFile;
          library = library == null ? libraryClasses.asker(type) : library;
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

  /**
   * Who reflects: nobody, the framework (build tools search for tests too), a container or what it
   * calls, else a library.
   */
  Asker ofReflection() {
    // Serialisation and beans keep what they found, even if a framework asked first.
    boolean cached = false;
    Class<?>[] classes = stack.classes();
    for (Class<?> type : classes) {
      switch (stack.roleOf(type)) {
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
          return isForContainer(classes) ? Asker.CONTAINER : Asker.LIBRARY;
      }
    }
    return cached ? Asker.LIBRARY : Asker.NOBODY;
  }

  private boolean isForContainer(Class<?>[] classes) {
    for (Class<?> type : classes) {
      Role role = stack.roleOf(type);
      if (role == Role.PROJECT) {
        return false;
      } else if (role == Role.CONTAINER
          || Stack.beginsWithAny(type.getName(), libraries.indexers)) {
        return true;
      }
    }
    return false;
  }

  /**
   * The class that makes the hooked call itself, be it through a loader or a helper of the JDK. The
   * JDK loads its own native code, and checks the times of its own files, beneath any test.
   */
  Class<?> direct() {
    for (Class<?> type : stack.classes()) {
      Role role = stack.roleOf(type);
      boolean passes = role == Role.HOOK || role == Role.CONDUIT || role == Role.LANGUAGE;
      if (!passes && !isHelper(type)) {
        return type;
      }
    }
    return Object.class;
  }

  private static boolean isHelper(Class<?> type) {
    String name = type.getName();
    return ClassLoader.class.isAssignableFrom(type)
        || type == Runtime.class
        || type.getClassLoader() == null
            && (name.contains(".foreign.")
                || name.startsWith("sun.nio.fs.")
                || name.equals("java.io.File")
                || name.equals("java.nio.file.Files"));
  }

  /** Whether a test class is running on this thread, so that the search for tests is over. */
  boolean isRunningTests() {
    for (Class<?> type : stack.classes()) {
      if (stack.roleOf(type) == Role.FRAMEWORK) {
        for (String runner : libraries.runners) {
          if (type.getName().startsWith(runner)) {
            return true;
          }
        }
      }
    }
    return false;
  }
}
