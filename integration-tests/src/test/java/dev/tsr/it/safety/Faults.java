package dev.tsr.it.safety;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Faults in the bytes of methods, whichever compiler made them. None changes a frame. */
final class Faults {
  /** One for each method, which then throws at once. */
  final List<Edit> throwing = new ArrayList<>();

  /** One for each constant, condition and sum. */
  final List<Edit> subtle = new ArrayList<>();

  Faults(List<Path> folders) {
    for (Path folder : folders) {
      Checkout.files(folder).stream()
          .filter(file -> file.toString().endsWith(".class"))
          .forEach(this::add);
    }
  }

  /** An edit of a test, by its id, that changes nothing but its code. */
  static Edit harmless(Path folder, String id) {
    String[] parts = id.split("#");
    Path file = folder.resolve(parts[0].replace('.', '/') + ".class");
    byte[] bytes = Checkout.read(file);
    int index = parse(bytes).methods.stream().map(method -> method.name).toList().indexOf(parts[1]);
    return edit(
        id,
        file,
        bytes,
        index,
        method -> {
          method.instructions.insert(new InsnNode(Opcodes.POP));
          method.instructions.insert(new InsnNode(Opcodes.ICONST_0));
          method.maxStack++;
        });
  }

  private void add(Path file) {
    byte[] bytes = Checkout.read(file);
    ClassNode type = parse(bytes);
    for (int index = 0; index < type.methods.size(); index++) {
      MethodNode method = type.methods.get(index);
      String name = type.name + "." + method.name + method.desc;
      if (method.instructions.size() > 0) {
        throwing.add(edit(name + " throws", file, bytes, index, Faults::throwAtEntry));
      }
      for (int at = 0; at < method.instructions.size(); at++) {
        int place = at;
        if (twisted(method.instructions.get(at)) != null) {
          subtle.add(
              edit(
                  name + " errs at " + at,
                  file,
                  bytes,
                  index,
                  found -> {
                    AbstractInsnNode old = found.instructions.get(place);
                    found.instructions.set(old, twisted(old));
                  }));
        }
      }
    }
  }

  private static Edit edit(
      String name, Path file, byte[] bytes, int method, Consumer<MethodNode> fault) {
    return new Edit(
        "fault",
        name,
        Edit.Effect.MAY_BREAK,
        Set.of(),
        checkout -> {
          // Another edit may have compiled the class anew, and then its methods are others.
          if (Files.exists(file) && Arrays.equals(bytes, Checkout.read(file))) {
            ClassNode type = parse(bytes);
            fault.accept(type.methods.get(method));
            ClassWriter writer = new ClassWriter(0);
            type.accept(writer);
            checkout.write(file, writer.toByteArray());
          }
        });
  }

  private static void throwAtEntry(MethodNode method) {
    InsnList code = new InsnList();
    code.add(new InsnNode(Opcodes.ACONST_NULL));
    code.add(new MethodInsnNode(Opcodes.INVOKEVIRTUAL, "java/lang/Object", "notify", "()V"));
    method.instructions.insert(code);
    method.maxStack++;
  }

  /** Null if the instruction has no faulty twin. */
  private static AbstractInsnNode twisted(AbstractInsnNode old) {
    int code = old.getOpcode();
    if (old instanceof LdcInsnNode load && load.cst instanceof String text) {
      return new LdcInsnNode(text + "?");
    } else if (code >= Opcodes.ICONST_M1 && code <= Opcodes.ICONST_5) {
      return new InsnNode(code == Opcodes.ICONST_0 ? Opcodes.ICONST_1 : Opcodes.ICONST_0);
    } else if (old instanceof IntInsnNode push && code != Opcodes.NEWARRAY) {
      return new IntInsnNode(code, push.operand ^ 1);
    } else if (code == Opcodes.IADD || code == Opcodes.ISUB || code == Opcodes.IMUL) {
      return new InsnNode(code == Opcodes.IADD ? Opcodes.ISUB : Opcodes.IADD);
    } else if (old instanceof JumpInsnNode jump && code != Opcodes.GOTO && code != Opcodes.JSR) {
      // Opposite conditions are neighbours.
      return new JumpInsnNode(code >= Opcodes.IFNULL ? code ^ 1 : ((code + 1) ^ 1) - 1, jump.label);
    }
    return null;
  }

  private static ClassNode parse(byte[] bytes) {
    ClassNode type = new ClassNode();
    new ClassReader(bytes).accept(type, 0);
    return type;
  }
}
