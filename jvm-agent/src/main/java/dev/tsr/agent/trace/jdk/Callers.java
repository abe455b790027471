package dev.tsr.agent.trace.jdk;

import dev.tsr.agent.trace.LibraryUse;
import dev.tsr.agent.trace.Trace;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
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

  private static final Set<Role> STARTS_SERVERS =
      EnumSet.of(Role.PROJECT, Role.CONTAINER, Role.FRAMEWORK, Role.BUILD_TOOL, Role.HOUSEKEEPING);

  private static final Set<Role> MAY_READ_CODE =
      EnumSet.of(Role.PROJECT, Role.LIBRARY, Role.SCANNER, Role.CONTAINER, Role.MOCK_MAKER);

  final LibraryClasses libraryClasses;

  private final Stack stack = new Stack();
  private final Roles roles;
  private final Set<String> project;
  private final Set<String> served;
  private final Libraries libraries;
  private final Copiers copiers = new Copiers();

  Callers(Trace trace, Libraries libraries) {
    this.libraries = libraries;
    project = trace.classes;
    served = trace.served;
    roles = new Roles(trace.classes, libraries);
    libraryClasses = new LibraryClasses(trace.libraries);
    // Loads what a walk needs, which a hook must not have to.
    of(Need.FILE);
    ofReflection();
    copied();
    libraries();
  }

  Asker of(Need need) {
    return nearest(need, false);
  }

  Asker ofRead(Need need, String name) {
    boolean isClassFile = name.endsWith(".class");
    Asker asker = nearest(need, isClassFile);
    // A container's own scan leaves endpoints and queries out, but the project may scan for them.
    return isClassFile && asker == Asker.CONTAINER && isAmong(served, name) && isForProject()
        ? Asker.PROJECT
        : asker;
  }

  /**
   * The {@code member} of a read's slot: whether no more than a container's index sees the file.
   */
  String viewOf(String name, Asker asker) {
    // That spares each class file of a container's scan a second walk.
    boolean mayBeIndexed = asker != Asker.CONTAINER && name.endsWith(".class");
    return mayBeIndexed && isAmong(project, name) && isIndexing() ? "indexed" : null;
  }

  /** Anyone else may ask the container's loader for a class file, and look at its code. */
  private boolean isIndexing() {
    boolean hasIndexer = false;
    for (Class<?> type : stack.classes()) {
      Role role = roles.get(type);
      if (role == Role.FRAMEWORK || role == Role.BUILD_TOOL) {
        break;
      } else if (role != Role.PROJECT && beginsWithAny(type.getName(), libraries.indexers)) {
        hasIndexer = true;
      } else if (MAY_READ_CODE.contains(role)) {
        return hasIndexer && isLoadingClass();
      }
    }
    return hasIndexer;
  }

  private boolean isLoadingClass() {
    for (StackTraceElement frame : new Throwable().getStackTrace()) {
      if (frame.getMethodName().equals("loadClass")
          && beginsWithAny(frame.getClassName(), libraries.indexers)) {
        return true;
      }
    }
    return false;
  }

  private static boolean isAmong(Set<String> classes, String classFile) {
    String path = classFile.substring(0, classFile.lastIndexOf('.')).replace('\\', '/');
    while (!classes.contains(path)) {
      int folder = path.indexOf('/');
      if (folder < 0) {
        return false;
      }
      path = path.substring(folder + 1);
    }
    return true;
  }

  /** Whether {@code DriverManager} is on the stack, or else this library and nobody else's code. */
  boolean isPollingOrAlone(int library) {
    boolean hasOwn = false;
    boolean hasOther = false;
    for (Class<?> type : stack.classes()) {
      if (type.getName().equals("java.sql.DriverManager")) {
        return true;
      }
      int number = libraryClasses.get(type);
      hasOwn |= number == library;
      hasOther |= number == LibraryUse.NONE ? roles.get(type) == Role.PROJECT : number != library;
    }
    return hasOwn && !hasOther;
  }

  /** Whether the project's code has set off what this thread is doing. */
  boolean isForProject() {
    for (Class<?> type : stack.classes()) {
      if (roles.get(type) == Role.PROJECT) {
        return true;
      }
    }
    return false;
  }

  /**
   * Whether a class that begins with {@code library} is nearer than the project's code. A thread
   * with neither may be at work for that library's {@code helper}.
   */
  boolean isWithin(String library, String helper) {
    boolean isHelping = false;
    for (Class<?> type : stack.classes()) {
      String name = type.getName();
      if (roles.get(type) == Role.PROJECT) {
        return false;
      } else if (name.startsWith(library) && !name.contains(".shaded.")) {
        return true;
      }
      isHelping |= !helper.isEmpty() && name.contains(helper);
    }
    return isHelping;
  }

  /** The name of the nearest class on the stack that begins with none of these. */
  String beyond(List<String> beginnings) {
    for (Class<?> type : stack.classes()) {
      String name = type.getName();
      if (roles.get(type) != Role.HOOK && !beginsWithAny(name, beginnings)) {
        return name;
      }
    }
    return "";
  }

  static boolean beginsWithAny(String name, List<String> beginnings) {
    for (String beginning : beginnings) {
      if (name.startsWith(beginning)) {
        return true;
      }
    }
    return false;
  }

  /** Who calls a library's hooked method. It is nobody if that method's own class does. */
  Asker ofHookedMethod() {
    Class<?> hooked = null;
    for (Class<?> type : stack.classes()) {
      Role role = roles.get(type);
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
   * The libraries on the stack, innermost first, as far as the project's code or a test framework.
   * What the project keeps is followed on its own, and a framework keeps nothing for later tests.
   */
  int[] libraries() {
    Class<?>[] classes = stack.classes();
    int[] chain = new int[classes.length];
    int count = 0;
    for (Class<?> type : classes) {
      Role role = roles.get(type);
      if (role == Role.PROJECT
          || role == Role.FRAMEWORK
          || role == Role.FRAMEWORK_HELPER
          || role == Role.INSTRUMENT) {
        break;
      }
      int library = libraryClasses.get(type);
      if (library != LibraryUse.NONE && (count == 0 || chain[count - 1] != library)) {
        chain[count++] = library;
      }
    }
    return Arrays.copyOf(chain, count);
  }

  /**
   * The nearest library that is no carrier, and those of its makers further out. There are none if
   * the server is the project's own, a container's or a tool's.
   */
  int[] serving() {
    Set<Integer> found = new LinkedHashSet<>();
    String makers = "";
    for (Class<?> type : stack.classes()) {
      Role role = roles.get(type);
      String name = type.getName();
      if (STARTS_SERVERS.contains(role)) {
        break;
      }
      int library = libraryClasses.get(type);
      boolean keeps = role == Role.LIBRARY && library != LibraryUse.NONE && !isCarrier(name);
      if (keeps && name.startsWith(makers)) {
        makers = found.isEmpty() ? name.replaceFirst("^((\\w+\\.){1,3}).*", "$1") : makers;
        found.add(library);
      }
    }
    return found.stream().mapToInt(Integer::intValue).toArray();
  }

  private boolean isCarrier(String className) {
    for (String carrier : libraries.carriers) {
      if (className.startsWith(carrier) || className.contains('.' + carrier)) {
        return true;
      }
    }
    return false;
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
          return isForContainer(classes) ? Asker.CONTAINER : Asker.LIBRARY;
      }
    }
    return cached ? Asker.LIBRARY : Asker.NOBODY;
  }

  private boolean isForContainer(Class<?>[] classes) {
    for (Class<?> type : classes) {
      Role role = roles.get(type);
      if (role == Role.PROJECT) {
        return false;
      } else if (role == Role.CONTAINER || beginsWithAny(type.getName(), libraries.indexers)) {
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
      Role role = roles.get(type);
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

  Role roleOf(Class<?> type) {
    return roles.get(type);
  }

  /** Whether a test class is running on this thread, so that the search for tests is over. */
  boolean isRunningTests() {
    for (Class<?> type : stack.classes()) {
      if (roles.get(type) == Role.FRAMEWORK) {
        for (String runner : libraries.runners) {
          if (type.getName().startsWith(runner)) {
            return true;
          }
        }
      }
    }
    return false;
  }

  /** Whether Commons Lang, or a shaded copy of it, is putting properties into its constants. */
  boolean isKeepingProperties() {
    for (Class<?> type : stack.classes()) {
      if (type.getName().endsWith(".SystemUtils") && type.getName().contains(".commons.lang")) {
        return true;
      }
    }
    return false;
  }

  /** If a known copier is walking the settings, how the names that it looks up begin; else null. */
  String[] copied() {
    for (Class<?> type : stack.classes()) {
      Role role = roles.get(type);
      String[] names = role == Role.PROJECT ? null : copiers.get(type);
      if (names != null || role == Role.PROJECT || role == Role.LIBRARY || role == Role.FRAMEWORK) {
        return names;
      }
    }
    return null;
  }

  private final class Copiers extends ClassValue<String[]> {
    @Override
    protected String[] computeValue(Class<?> type) {
      for (Map.Entry<String, String[]> row : libraries.copiers.entrySet()) {
        if (type.getName().startsWith(row.getKey())) {
          return row.getValue();
        }
      }
      return null;
    }
  }

  /** Never installed: it is the one way to the stack's classes that every JDK has. */
  private static final class Stack extends SecurityManager {
    Class<?>[] classes() {
      return getClassContext();
    }
  }
}
