package dev.tsr.bridge.scan;

import java.util.Arrays;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;

/**
 * Hashes the code of a class's methods straight from its bytes. This runs in a cold JVM before each
 * trimmed test run, where having ASM decode every instruction takes twice as long.
 *
 * <p>A jump counts by the number of the instruction that it goes to, since byte offsets move with
 * the size of the constant pool.
 */
final class CodeFingerprint {
  private static final int LDC_W = 19;
  private static final int LDC2_W = 20;
  private static final int WIDE = 196;
  private static final int GOTO_W = 200;
  private static final int JSR_W = 201;

  final Constants constants;

  private final byte[] bytes;
  private final ClassReader reader;
  private final char[] buffer;
  private final Hash hash = new Hash();
  private int[] targets = new int[32];
  private int targetCount;

  CodeFingerprint(byte[] bytes, ClassReader reader) {
    this.bytes = bytes;
    this.reader = reader;
    buffer = new char[reader.getMaxStringLength()];
    int fields = reader.header + 8 + 2 * u2(reader.header + 6);
    int methods = afterMembers(fields);
    constants = new Constants(bytes, reader, bootstrapMethods(afterMembers(methods)));
    int method = methods + 2;
    for (int left = u2(methods); left > 0; left--) {
      int code = attribute(method + 6, "Code");
      if (code > 0) {
        addCode(code);
      }
      method = afterAttributes(method + 6);
    }
  }

  long value() {
    return hash.value();
  }

  private int afterMembers(int table) {
    int offset = table + 2;
    for (int left = u2(table); left > 0; left--) {
      offset = afterAttributes(offset + 6);
    }
    return offset;
  }

  private int afterAttributes(int table) {
    int offset = table + 2;
    for (int left = u2(table); left > 0; left--) {
      offset += 6 + reader.readInt(offset + 2);
    }
    return offset;
  }

  /** Where the content of a table's attribute starts, or 0 if it has none of that name. */
  private int attribute(int table, String name) {
    int offset = table + 2;
    for (int left = u2(table); left > 0; left--) {
      if (name.equals(reader.readUTF8(offset, buffer))) {
        return offset + 6;
      }
      offset += 6 + reader.readInt(offset + 2);
    }
    return 0;
  }

  private int[] bootstrapMethods(int classAttributes) {
    int table = attribute(classAttributes, "BootstrapMethods");
    int[] offsets = new int[table == 0 ? 0 : u2(table)];
    for (int i = 0; i < offsets.length; i++) {
      offsets[i] = i == 0 ? table + 2 : offsets[i - 1] + 4 + 2 * u2(offsets[i - 1] + 2);
    }
    return offsets;
  }

  private void addCode(int attribute) {
    int start = attribute + 8;
    int length = reader.readInt(attribute + 4);
    if (length > Character.MAX_VALUE) {
      throw new IllegalArgumentException("a method is too long");
    }
    int[] numberAt = new int[length + 1];
    int count = 0;
    targetCount = 0;
    for (int pc = 0; pc < length; ) {
      numberAt[pc] = count;
      // Kotlin emits no-ops to hang line numbers on.
      if (bytes[start + pc] == Opcodes.NOP) {
        pc++;
      } else {
        pc += addInstruction(start + pc, pc);
        count++;
      }
    }
    numberAt[length] = count;
    int handlers = start + length + 2;
    for (int handler = handlers; handler < handlers + 8 * u2(handlers - 2); handler += 8) {
      target(u2(handler));
      target(u2(handler + 2));
      target(u2(handler + 4));
      hash.add(constants.hashAt(handler + 6));
    }
    hash.add(count);
    for (int i = 0; i < targetCount; i++) {
      hash.add(numberAt[targets[i]]);
    }
  }

  /** Returns the instruction's size. */
  private int addInstruction(int at, int pc) {
    int opcode = bytes[at] & 0xFF;
    if (opcode == Opcodes.LDC || opcode == LDC_W || opcode == LDC2_W) {
      boolean narrow = opcode == Opcodes.LDC;
      hash.add(Opcodes.LDC).add(constants.hash(narrow ? bytes[at + 1] & 0xFF : u2(at + 1)));
      return narrow ? 2 : 3;
    }
    hash.add(opcode);
    if (opcode < Opcodes.IFEQ) {
      return addOperands(at, opcode);
    }
    if (opcode <= Opcodes.JSR || opcode == Opcodes.IFNULL || opcode == Opcodes.IFNONNULL) {
      target(pc + reader.readShort(at + 1));
      return 3;
    }
    switch (opcode) {
      case GOTO_W:
      case JSR_W:
        target(pc + reader.readInt(at + 1));
        return 5;
      case Opcodes.TABLESWITCH:
      case Opcodes.LOOKUPSWITCH:
        return addSwitch(at, pc, opcode == Opcodes.TABLESWITCH);
      case Opcodes.GETSTATIC:
        constants.noteRead(at + 1);
        return addConstant(at, 3);
      case Opcodes.PUTSTATIC:
      case Opcodes.GETFIELD:
      case Opcodes.PUTFIELD:
      case Opcodes.INVOKEVIRTUAL:
      case Opcodes.INVOKESPECIAL:
      case Opcodes.INVOKESTATIC:
      case Opcodes.NEW:
      case Opcodes.ANEWARRAY:
      case Opcodes.CHECKCAST:
      case Opcodes.INSTANCEOF:
        return addConstant(at, 3);
      case Opcodes.MULTIANEWARRAY:
        hash.add(bytes[at + 3]);
        return addConstant(at, 4);
      case Opcodes.INVOKEINTERFACE:
      case Opcodes.INVOKEDYNAMIC:
        return addConstant(at, 5);
      default:
        return addOperands(at, opcode);
    }
  }

  private int addConstant(int at, int size) {
    hash.add(constants.hashAt(at + 1));
    return size;
  }

  /** For an instruction whose operands, if any, are plain numbers. */
  private int addOperands(int at, int opcode) {
    int operands;
    if (opcode == WIDE) {
      operands = (bytes[at + 1] & 0xFF) == Opcodes.IINC ? 5 : 3;
    } else if (opcode == Opcodes.SIPUSH || opcode == Opcodes.IINC) {
      operands = 2;
    } else if (opcode >= Opcodes.ILOAD && opcode <= Opcodes.ALOAD
        || opcode >= Opcodes.ISTORE && opcode <= Opcodes.ASTORE
        || opcode == Opcodes.BIPUSH
        || opcode == Opcodes.NEWARRAY
        || opcode == Opcodes.RET) {
      operands = 1;
    } else {
      return 1;
    }
    hash.add(bytes, at + 1, operands);
    return 1 + operands;
  }

  private int addSwitch(int at, int pc, boolean table) {
    int offset = at + 4 - pc % 4;
    target(pc + reader.readInt(offset));
    int lowestOrCount = reader.readInt(offset + 4);
    int cases = table ? reader.readInt(offset + 8) - lowestOrCount + 1 : lowestOrCount;
    hash.add(lowestOrCount).add(cases);
    offset += table ? 12 : 8;
    for (int i = 0; i < cases; i++) {
      if (!table) {
        hash.add(reader.readInt(offset));
        offset += 4;
      }
      target(pc + reader.readInt(offset));
      offset += 4;
    }
    return offset - at;
  }

  private void target(int pc) {
    if (targetCount == targets.length) {
      targets = Arrays.copyOf(targets, 2 * targetCount);
    }
    targets[targetCount++] = pc;
  }

  private int u2(int offset) {
    return reader.readUnsignedShort(offset);
  }
}
