package dev.tsr.agent.coverage;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.IllegalClassFormatException;
import java.security.ProtectionDomain;
import java.util.Set;
import java.util.function.Consumer;

/** JaCoCo's transformer, applied to the recorded classes alone. */
final class Confined implements ClassFileTransformer {
  private final ClassFileTransformer jacoco;
  private final Set<String> classes;
  private final Consumer<String> problems;

  Confined(ClassFileTransformer jacoco, Set<String> classes, Consumer<String> problems) {
    this.jacoco = jacoco;
    this.classes = classes;
    this.problems = problems;
  }

  @Override
  public byte[] transform(
      ClassLoader loader, String name, Class<?> previous, ProtectionDomain domain, byte[] bytes) {
    if (name == null || !classes.contains(name)) {
      return null;
    }
    try {
      return jacoco.transform(loader, name, previous, domain, bytes);
    } catch (IllegalClassFormatException failure) {
      // JaCoCo has printed why. One class without probes, such as a huge one, spoils no recording.
      for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
        if (String.valueOf(cause.getMessage()).contains("instrumented class")) {
          problems.accept(
              "the classes are instrumented offline; record with JaCoCo's instrument step off");
        }
      }
      return null;
    }
  }
}
