package dev.tsr.agent.trace.state;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Reads from each class file of the project which static fields its code can reach. */
final class ProjectClasses {
  private static final int FIELD_REFERENCE = 9;

  private final Set<String> names;
  private final Map<String, ProjectClass> known = new ConcurrentHashMap<>();

  ProjectClasses(Set<String> names) {
    this.names = names;
  }

  /** Null unless the internal name is that of a class of the project. */
  ProjectClass named(String name) {
    ProjectClass found = known.get(name);
    if (found == null && names.contains(name)) {
      known.putIfAbsent(name, new ProjectClass(name));
      return known.get(name);
    }
    return found;
  }

  ProjectClass of(Class<?> type) {
    return named(type.getName().replace('.', '/'));
  }

  boolean isOrExtends(Class<?> type) {
    return type != null && (of(type) != null || isOrExtends(type.getSuperclass()));
  }

  /** Whether a class was generated for one of the project's, as a lambda or a proxy is. */
  boolean hosts(Class<?> type) {
    int end = type.getName().indexOf("$$");
    return end > 0 && names.contains(type.getName().substring(0, end).replace('.', '/'));
  }

  void defined(ProjectClass defined, ClassLoader loader, byte[] bytes) {
    ClassReader reader = new ClassReader(bytes);
    char[] text = new char[reader.getMaxStringLength()];
    List<ProjectClass> owners = new ArrayList<>();
    for (int i = 1; i < reader.getItemCount(); i++) {
      int at = reader.getItem(i);
      if (at > 0 && reader.readByte(at - 1) == FIELD_REFERENCE) {
        addIfOwn(reader.readClass(at, text), owners);
      }
    }
    List<ProjectClass> supertypes = new ArrayList<>();
    addIfOwn(reader.getSuperName(), supertypes);
    for (String implemented : reader.getInterfaces()) {
      addIfOwn(implemented, supertypes);
    }
    defined.fieldOwners = owners;
    defined.supertypes = supertypes;
    ProjectClass.Copy copy = new ProjectClass.Copy(loader);
    reader.accept(new Members(copy), ClassReader.SKIP_CODE | ClassReader.SKIP_DEBUG);
    if (!copy.fields.isEmpty()) {
      defined.waiting.add(copy);
    }
  }

  private void addIfOwn(String name, List<ProjectClass> classes) {
    ProjectClass own = name == null ? null : named(name);
    if (own != null && !classes.contains(own)) {
      classes.add(own);
    }
  }

  private static final class Members extends ClassVisitor {
    private final ProjectClass.Copy copy;

    Members(ProjectClass.Copy copy) {
      super(Opcodes.ASM9);
      this.copy = copy;
    }

    @Override
    public FieldVisitor visitField(
        int access, String name, String descriptor, String signature, Object value) {
      boolean isPlain = descriptor.length() == 1 || descriptor.equals("Ljava/lang/String;");
      boolean isConstant = (access & Opcodes.ACC_FINAL) != 0 && isPlain;
      if ((access & Opcodes.ACC_STATIC) != 0 && !isConstant && !Depth.isBookkeeping(name, true)) {
        copy.fields.put(name, descriptor);
      }
      return null;
    }

    @Override
    public MethodVisitor visitMethod(
        int access, String name, String descriptor, String signature, String[] exceptions) {
      copy.hasInitialiser |= name.equals("<clinit>");
      return null;
    }
  }
}
