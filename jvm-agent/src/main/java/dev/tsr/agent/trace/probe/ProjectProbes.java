package dev.tsr.agent.trace.probe;

import dev.tsr.agent.trace.SharedWork;
import dev.tsr.agent.trace.Slots;
import org.objectweb.asm.ClassReader;

/** Gives each method of a project's class a slot of its own. */
final class ProjectProbes implements EntryProbes.Target {
  /** Whether it came by a static initialiser. */
  boolean hasInitialiser;

  private final String className;
  private final Slots slots;
  private char[] text;

  ProjectProbes(String className, Slots slots) {
    this.className = className;
    this.slots = slots;
  }

  @Override
  public String begin(int methods) {
    return "hit";
  }

  @Override
  public int argument(int method, ClassReader in, int name) {
    text = text == null ? new char[in.getMaxStringLength()] : text;
    String simple = in.readUTF8(name, text);
    String member = simple.concat(in.readUTF8(name + 2, text));
    hasInitialiser |= member.equals(SharedWork.INITIALISER);
    // JaCoCo's own method is called by every other.
    return simple.equals(JacocoClass.INIT_METHOD)
        ? NO_PROBE
        : slots.of("method", className, member, null);
  }
}
