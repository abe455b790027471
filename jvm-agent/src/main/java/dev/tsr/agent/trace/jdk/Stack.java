package dev.tsr.agent.trace.jdk;

import java.util.List;

/** The classes on this thread's stack, nearest first, and their roles. */
final class Stack {
  private final Walker walker = new Walker();
  private final Roles roles;

  Stack(Roles roles) {
    this.roles = roles;
  }

  Class<?>[] classes() {
    return walker.classes();
  }

  Role roleOf(Class<?> type) {
    return roles.get(type);
  }

  /** Whether the project's code has set off what this thread is doing. */
  boolean isForProject() {
    for (Class<?> type : classes()) {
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
    for (Class<?> type : classes()) {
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
    for (Class<?> type : classes()) {
      String name = type.getName();
      if (roles.get(type) != Role.HOOK && !beginsWithAny(name, beginnings)) {
        return name;
      }
    }
    return "";
  }

  /**
   * The nearest class in a method whose name ends so, or null. Names of methods are slow to get.
   */
  static String classIn(String methodEnding, List<String> classBeginnings) {
    for (StackTraceElement frame : new Throwable().getStackTrace()) {
      if (frame.getMethodName().endsWith(methodEnding)
          && beginsWithAny(frame.getClassName(), classBeginnings)) {
        return frame.getClassName();
      }
    }
    return null;
  }

  static boolean beginsWithAny(String name, List<String> beginnings) {
    for (String beginning : beginnings) {
      if (name.startsWith(beginning)) {
        return true;
      }
    }
    return false;
  }

  /** Never installed: it is the one way to the stack's classes that every JDK has. */
  private static final class Walker extends SecurityManager {
    Class<?>[] classes() {
      return getClassContext();
    }
  }
}
