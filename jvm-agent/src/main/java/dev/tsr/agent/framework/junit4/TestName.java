package dev.tsr.agent.framework.junit4;

import org.junit.runner.Description;

/** The parts of a description's name, which is {@code method(Class)} by convention only. */
final class TestName {
  /** Null if the name holds no class. */
  final String className;

  /** Without the index or label of a parameterised invocation. */
  final String method;

  final boolean isOdd;

  TestName(Description description) {
    String text = description.getDisplayName();
    int open = text.endsWith(")") ? text.lastIndexOf('(') : -1;
    boolean hasClass = open >= 0 && isClassName(text.substring(open + 1, text.length() - 1));
    className = hasClass ? text.substring(open + 1, text.length() - 1) : null;
    String name = hasClass ? text.substring(0, open) : text;
    int index = hasClass && name.endsWith("]") ? name.indexOf('[') : -1;
    method = index > 0 ? name.substring(0, index) : name;
    isOdd = !hasClass || method.indexOf('[') >= 0;
  }

  private static boolean isClassName(String text) {
    return !text.isEmpty()
        && text.chars().allMatch(c -> c == '.' || Character.isJavaIdentifierPart(c));
  }
}
