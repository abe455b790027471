package dev.tsr.agent.trace.jdk;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** Tells how much of one of the project's class files its reader can see. */
final class ClassFileReads {
  private static final Set<Role> MAY_READ_CODE =
      EnumSet.of(Role.PROJECT, Role.LIBRARY, Role.SCANNER, Role.CONTAINER, Role.MOCK_MAKER);

  private final Stack stack;
  private final Set<String> project;
  private final List<String> indexers;

  ClassFileReads(Stack stack, Set<String> project, List<String> indexers) {
    this.stack = stack;
    this.project = project;
    this.indexers = indexers;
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
      Role role = stack.roleOf(type);
      if (role == Role.FRAMEWORK || role == Role.BUILD_TOOL) {
        break;
      } else if (role != Role.PROJECT && Stack.beginsWithAny(type.getName(), indexers)) {
        hasIndexer = true;
      } else if (MAY_READ_CODE.contains(role)) {
        return hasIndexer && Stack.classIn("loadClass", indexers) != null;
      }
    }
    return hasIndexer;
  }

  static boolean isAmong(Set<String> classes, String classFile) {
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
}
