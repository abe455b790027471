package dev.tsr.bridge.scan;

import org.objectweb.asm.ModuleVisitor;
import org.objectweb.asm.Opcodes;

/** Hashes what a module declares, without the versions and package list that tools stamp in. */
final class ModuleFingerprint extends ModuleVisitor {
  private final Hash hash;

  ModuleFingerprint(Hash hash) {
    super(Opcodes.ASM9);
    this.hash = hash;
  }

  @Override
  public void visitRequire(String module, int access, String version) {
    hash.add('R').add(module).add(access);
  }

  @Override
  public void visitExport(String packageName, int access, String... modules) {
    hash.add('E').add(packageName).add(modules);
  }

  @Override
  public void visitOpen(String packageName, int access, String... modules) {
    hash.add('O').add(packageName).add(modules);
  }

  @Override
  public void visitUse(String service) {
    hash.add('U').add(service);
  }

  @Override
  public void visitProvide(String service, String... providers) {
    hash.add('P').add(service).add(providers);
  }
}
