package dev.tsr.agent.trace.jdk;

import dev.tsr.agent.trace.LibraryUse;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Tells which libraries are at work on this thread, and for whom. */
final class LibraryChains {
  private static final Set<Role> STARTS_SERVERS =
      EnumSet.of(Role.PROJECT, Role.CONTAINER, Role.FRAMEWORK, Role.BUILD_TOOL, Role.HOUSEKEEPING);

  private final Stack stack;
  private final LibraryClasses libraryClasses;
  private final List<String> carriers;

  LibraryChains(Stack stack, LibraryClasses libraryClasses, List<String> carriers) {
    this.stack = stack;
    this.libraryClasses = libraryClasses;
    this.carriers = carriers;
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
      Role role = stack.roleOf(type);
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
      hasOther |=
          number == LibraryUse.NONE ? stack.roleOf(type) == Role.PROJECT : number != library;
    }
    return hasOwn && !hasOther;
  }

  /**
   * The nearest library that is no carrier, and those of its makers further out. There are none if
   * the server is the project's own, a container's or a tool's.
   */
  int[] serving() {
    Set<Integer> found = new LinkedHashSet<>();
    String makers = "";
    for (Class<?> type : stack.classes()) {
      Role role = stack.roleOf(type);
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
    for (String carrier : carriers) {
      if (className.startsWith(carrier) || className.contains('.' + carrier)) {
        return true;
      }
    }
    return false;
  }
}
