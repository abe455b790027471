package dev.tsr.bridge.scan;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.objectweb.asm.AnnotationVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.TypePath;

/** Hashes the annotations of one class: all of them together, and the run-time ones by type. */
final class Annotations {
  private final Hash all = new Hash();
  private final Map<String, List<Hash>> runTime = new TreeMap<>();

  /** Starts an annotation on the member {@code place}. {@code slot} tells its parameters apart. */
  AnnotationVisitor visit(long place, long slot, String descriptor, boolean visible) {
    if (holdsLineNumbers(descriptor)) {
      return null;
    }
    Hash hash = new Hash().add(place).add(slot).add(descriptor).add(visible ? 1 : 0);
    if (visible) {
      runTime
          .computeIfAbsent(Type.getType(descriptor).getClassName(), type -> new ArrayList<>())
          .add(hash);
    }
    return new Values(hash) {
      @Override
      public void visitEnd() {
        all.add(hash.value());
      }
    };
  }

  AnnotationVisitor visitOnType(
      long place, int typeRef, TypePath path, String descriptor, boolean visible) {
    long slot = new Hash().add(typeRef).add(path == null ? null : path.toString()).value();
    return visit(place, slot, descriptor, visible);
  }

  /** Starts the default value of an annotation type's element. */
  AnnotationVisitor visitDefault(long place) {
    return new Values(all.add(place));
  }

  long hash() {
    return all.value();
  }

  /** A sum, so that moving a member is no change to its annotations. */
  Map<String, String> runTimeHashes() {
    Map<String, String> hashes = new TreeMap<>();
    for (Map.Entry<String, List<Hash>> type : runTime.entrySet()) {
      long sum = 0;
      for (Hash use : type.getValue()) {
        sum += use.value();
      }
      hashes.put(type.getKey(), Hash.hex(sum));
    }
    return hashes;
  }

  private static boolean holdsLineNumbers(String descriptor) {
    return descriptor.equals("Lkotlin/jvm/internal/SourceDebugExtension;")
        || descriptor.equals("Lkotlin/coroutines/jvm/internal/DebugMetadata;");
  }

  private static class Values extends AnnotationVisitor {
    private final Hash values;

    Values(Hash values) {
      super(Opcodes.ASM9);
      this.values = values;
    }

    @Override
    public void visit(String name, Object value) {
      values.add(name).addConstant(value);
    }

    @Override
    public void visitEnum(String name, String descriptor, String value) {
      values.add(name).add(descriptor).add(value);
    }

    @Override
    public AnnotationVisitor visitAnnotation(String name, String descriptor) {
      return new Values(values.add(name).add(descriptor));
    }

    @Override
    public AnnotationVisitor visitArray(String name) {
      return new Values(values.add(name).add('['));
    }

    @Override
    public void visitEnd() {
      values.add(']');
    }
  }
}
