package dev.tsr.agent.trace.probe;

import dev.tsr.agent.trace.LibraryUse;
import org.objectweb.asm.ClassReader;

/**
 * Numbers the methods of a library's class. There are too many to make a string for each, so a
 * method goes by a key: the {@code hashCode} that its name and descriptor would have as bytes.
 */
final class LibraryProbes implements EntryProbes.Target {
  private static final int JACOCO_INIT = JacocoClass.INIT_METHOD.hashCode();

  /** The JVM calls a transformer for every class that loads, whoever needs that class. */
  private static final int TRANSFORM =
      "transform(Ljava/lang/ClassLoader;Ljava/lang/String;Ljava/lang/Class;Ljava/security/ProtectionDomain;[B)[B"
          .hashCode();

  private final String className;
  private final int library;
  private final byte[] bytes;
  private final LibraryUse use;
  private LibraryUse.Definition definition;

  LibraryProbes(String className, int library, byte[] bytes, LibraryUse use) {
    this.className = className;
    this.library = library;
    this.bytes = bytes;
    this.use = use;
  }

  @Override
  public String begin(int methods) {
    use.touch(library);
    definition = use.define(className, library, methods);
    return "enter";
  }

  @Override
  public int argument(int method, ClassReader in, int name) {
    int ofName = extended(0, in, name);
    int key = extended(ofName, in, name + 2);
    return ofName == JACOCO_INIT ? NO_PROBE : definition.probe(method, key, key != TRANSFORM);
  }

  private int extended(int start, ClassReader in, int index) {
    int text = in.getItem(in.readUnsignedShort(index));
    int key = start;
    for (int at = text + 2, end = at + in.readUnsignedShort(text); at < end; at++) {
      key = 31 * key + (bytes[at] & 0xFF);
    }
    return key;
  }
}
