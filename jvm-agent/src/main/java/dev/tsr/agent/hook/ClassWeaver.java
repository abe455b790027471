package dev.tsr.agent.hook;

import java.util.EnumSet;
import java.util.Set;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Finds the sites in one class file. */
final class ClassWeaver extends ClassVisitor {
  private static final int MAJOR_VERSION_OFFSET = 6;
  private static final int NOT_WOVEN =
      Opcodes.ACC_STATIC | Opcodes.ACC_ABSTRACT | Opcodes.ACC_BRIDGE;

  private final String owner;
  private final Set<Site> wanted;
  private final Set<Site> found = EnumSet.noneOf(Site.class);
  private final boolean hasFrames;

  private ClassWeaver(ClassVisitor next, String owner, Set<Site> wanted, boolean hasFrames) {
    super(Opcodes.ASM9, next);
    this.owner = owner;
    this.wanted = wanted;
    this.hasFrames = hasFrames;
  }

  static byte[] weave(byte[] bytes, Set<Site> wanted) {
    ClassReader reader = new ClassReader(bytes);
    ClassWriter writer = new ClassWriter(reader, ClassWriter.COMPUTE_MAXS);
    boolean hasFrames = reader.readShort(MAJOR_VERSION_OFFSET) >= Opcodes.V1_6;
    ClassWeaver weaver = new ClassWeaver(writer, reader.getClassName(), wanted, hasFrames);
    reader.accept(weaver, 0);
    for (Site site : wanted) {
      if (site.use == Site.Use.ALWAYS && !weaver.found.contains(site)) {
        throw new IllegalArgumentException("it has no method " + site.methods.get(0));
      }
    }
    return weaver.found.isEmpty() ? null : writer.toByteArray();
  }

  @Override
  public MethodVisitor visitMethod(
      int access, String name, String descriptor, String signature, String[] exceptions) {
    MethodVisitor method = super.visitMethod(access, name, descriptor, signature, exceptions);
    for (Site site : wanted) {
      if ((access & NOT_WOVEN) == 0 && site.isAt(owner, name.concat(descriptor))) {
        found.add(site);
        return new MethodWeaver(method, site, descriptor, hasFrames);
      }
    }
    return method;
  }
}
