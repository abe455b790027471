package dev.tsr.agent.trace.jdk;

/** A place in the JDK or in a library that sends a {@link Signal}. */
final class Hook {
  // Operands. A positive number stands for that argument, counted from 1. A text stands for a field
  // of the receiver: its name and, if it is inherited, a colon and its descriptor.
  static final int THIS = 0;

  /** Only as the first operand. */
  static final int RESULT = -1;

  /** How the method's name and descriptor begin. It may match several overloads. */
  final String method;

  /** False for a shortcut: where the class lacks it, such calls pass a required hook. */
  final boolean required;

  final boolean atReturn;
  final Signal signal;

  /** The subject, the detail and the context, as far as there are any. Null stands for none. */
  final Object[] operands;

  Hook(String method, boolean required, boolean atReturn, Signal signal, Object[] operands) {
    this.method = method;
    this.required = required;
    this.atReturn = atReturn;
    this.signal = signal;
    this.operands = operands.clone();
  }
}
