package dev.tsr.bridge.scan;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.objectweb.asm.AnnotationVisitor;
import org.objectweb.asm.Attribute;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.ModuleVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.RecordComponentVisitor;
import org.objectweb.asm.TypePath;

/**
 * What the guard needs to know of a class. The hash takes in all that running code can observe,
 * short of a stack trace, so that comments, formatting and debug options leave it unchanged.
 */
final class ClassFingerprint extends ClassVisitor {
  /** A Javadoc tag sets ASM's deprecated flag, so that is left out. */
  private static final int ACCESS = ~Opcodes.ACC_DEPRECATED;

  final Annotations annotations = new Annotations();
  final List<String> supertypes = new ArrayList<>();
  final Constants constants;
  String name;
  boolean hasCode;

  private final Hash hash = new Hash();

  /** A sum over the lists whose order the compiler chooses. */
  private long unordered;

  ClassFingerprint(byte[] bytes, ClassReader reader) {
    super(Opcodes.ASM9);
    reader.accept(this, ClassReader.SKIP_CODE);
    CodeFingerprint code = new CodeFingerprint(bytes, reader);
    constants = code.constants;
    hash.add(unordered).add(annotations.hash()).add(code.value());
  }

  String hex() {
    return Hash.hex(hash.value());
  }

  @Override
  public void visit(
      int version, int access, String self, String signature, String parent, String[] interfaces) {
    name = self;
    hash.add(access & ACCESS).add(self).add(signature).add(parent).add(interfaces);
    if (parent != null) {
      supertypes.add(parent);
    }
    Collections.addAll(supertypes, interfaces);
  }

  @Override
  public ModuleVisitor visitModule(String module, int access, String version) {
    return new ModuleFingerprint(hash.add(module).add(access));
  }

  @Override
  public void visitOuterClass(String owner, String method, String descriptor) {
    hash.add(owner).add(method).add(descriptor);
  }

  @Override
  public void visitPermittedSubclass(String subclass) {
    hash.add(subclass);
  }

  @Override
  public void visitInnerClass(String inner, String outer, String simpleName, int access) {
    // The list also names other classes' members, some only for the debug information's sake.
    if (name.equals(inner) || name.equals(outer)) {
      unordered += new Hash().add(inner).add(outer).add(simpleName).add(access).value();
    }
  }

  @Override
  public void visitAttribute(Attribute attribute) {
    unordered += new Hash().add(attribute.type).value();
  }

  @Override
  public AnnotationVisitor visitAnnotation(String descriptor, boolean visible) {
    return annotations.visit(0, 0, descriptor, visible);
  }

  @Override
  public AnnotationVisitor visitTypeAnnotation(
      int typeRef, TypePath path, String descriptor, boolean visible) {
    return annotations.visitOnType(0, typeRef, path, descriptor, visible);
  }

  @Override
  public RecordComponentVisitor visitRecordComponent(
      String component, String descriptor, String signature) {
    long place = member('R', component, descriptor);
    hash.add(signature);
    return new RecordComponentVisitor(Opcodes.ASM9) {
      @Override
      public AnnotationVisitor visitAnnotation(String type, boolean visible) {
        return annotations.visit(place, 0, type, visible);
      }
    };
  }

  @Override
  public FieldVisitor visitField(
      int access, String field, String descriptor, String signature, Object value) {
    long place = member('F', field, descriptor);
    hash.add(access & ACCESS).add(signature).addConstant(value);
    return new FieldVisitor(Opcodes.ASM9) {
      @Override
      public AnnotationVisitor visitAnnotation(String type, boolean visible) {
        return annotations.visit(place, 0, type, visible);
      }

      @Override
      public AnnotationVisitor visitTypeAnnotation(
          int typeRef, TypePath path, String type, boolean visible) {
        return annotations.visitOnType(place, typeRef, path, type, visible);
      }
    };
  }

  @Override
  public MethodVisitor visitMethod(
      int access, String method, String descriptor, String signature, String[] exceptions) {
    long place = member('M', method, descriptor);
    hash.add(access & ACCESS).add(signature).add(exceptions);
    hasCode |= (access & (Opcodes.ACC_ABSTRACT | Opcodes.ACC_NATIVE)) == 0;
    return new MethodVisitor(Opcodes.ASM9) {
      @Override
      public void visitParameter(String parameter, int flags) {
        // Since JDK 21, javac lists some nameless parameters even without -parameters.
        if (parameter != null) {
          hash.add(parameter).add(flags);
        }
      }

      @Override
      public AnnotationVisitor visitAnnotationDefault() {
        return annotations.visitDefault(place);
      }

      @Override
      public AnnotationVisitor visitAnnotation(String type, boolean visible) {
        return annotations.visit(place, 0, type, visible);
      }

      @Override
      public AnnotationVisitor visitParameterAnnotation(int index, String type, boolean visible) {
        return annotations.visit(place, index + 1, type, visible);
      }

      @Override
      public AnnotationVisitor visitTypeAnnotation(
          int typeRef, TypePath path, String type, boolean visible) {
        return annotations.visitOnType(place, typeRef, path, type, visible);
      }
    };
  }

  private long member(char kind, String member, String descriptor) {
    long place = new Hash().add(kind).add(member).add(descriptor).value();
    hash.add(place);
    return place;
  }
}
