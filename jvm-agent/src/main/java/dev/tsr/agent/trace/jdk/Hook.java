package dev.tsr.agent.trace.jdk;

/** A place in the JDK that sends a {@link Signal}. */
final class Hook {
  // Operands. A positive number stands for that argument, counted from 1.
  static final int THIS = 0;
  static final int NONE = -1;
  static final int RESULT = -2;

  /** The field of {@code File}, since a spy would notice a call of its getter. */
  static final int PATH = -3;

  /** How the method's name and descriptor begin. It may match several overloads. */
  final String method;

  /** Whether every JDK that has the class has the method. */
  final boolean required;

  final boolean atReturn;
  final Signal signal;
  final int subject;
  final int detail;

  Hook(String method, boolean atReturn, Signal signal, int subject, int detail) {
    this.required = !method.startsWith("?");
    this.method = required ? method : method.substring(1);
    this.atReturn = atReturn;
    this.signal = signal;
    this.subject = subject;
    this.detail = detail;
  }
}
