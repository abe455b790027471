package dev.tsr.bridge.scan;

import java.util.HashSet;
import java.util.Set;
import java.util.TreeSet;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;

/** The classes that code can depend on without hitting a probe of theirs, by internal name. */
final class References {
  private final Set<String> reads = new HashSet<>();
  private final Set<String> calls = new HashSet<>();

  void read(String owner) {
    reads.add(owner);
  }

  void call(String owner) {
    calls.add(owner);
  }

  /** Follows a constant, if it is a handle to a method or a static field. */
  void use(Object constant) {
    if (constant instanceof Handle) {
      Handle handle = (Handle) constant;
      if (handle.getTag() == Opcodes.H_GETSTATIC) {
        read(handle.getOwner());
      } else if (handle.getTag() >= Opcodes.H_INVOKEVIRTUAL) {
        call(handle.getOwner());
      }
    }
  }

  void forget(String owner) {
    reads.remove(owner);
    calls.remove(owner);
  }

  Set<String> reads() {
    return outsideJdk(reads);
  }

  Set<String> calls() {
    return outsideJdk(calls);
  }

  private static Set<String> outsideJdk(Set<String> owners) {
    Set<String> sorted = new TreeSet<>();
    for (String owner : owners) {
      if (!owner.startsWith("java/") && !owner.startsWith("[")) {
        sorted.add(owner);
      }
    }
    return sorted;
  }
}
