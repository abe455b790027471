package dev.tsr.agent.trace.probe;

import dev.tsr.agent.trace.SharedWork;
import dev.tsr.agent.trace.Slots;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;

/**
 * Puts {@code TsrProbe.hit(slot)} at the start of each method of one class file. Jumps are
 * relative, so the code is copied as it is and only the tables that point into it move. In a cold
 * JVM that is several times faster than visiting each instruction.
 */
final class EntryProbes {
  static final String PROBE = "java/lang/TsrProbe";

  /** A multiple of four, which keeps the padding of switches right. */
  private static final int SHIFT = 8;

  private static final int LIMIT = 0xFFFF;
  private static final int POOL = 8;
  private static final int LDC_W = 19;

  private static final int UTF8 = 1;
  private static final int INTEGER = 3;
  private static final int CLASS = 7;
  private static final int METHOD = 10;
  private static final int NAME_AND_TYPE = 12;

  private static final int ONE_ITEM = 64;
  private static final int ONE_ITEM_WIDE = 247;
  private static final int SAME_WIDE = 251;
  private static final int FULL = 255;
  private static final int OBJECT = 7;
  private static final int UNINITIALISED = 8;

  private final String className;
  private final byte[] bytes;
  private final Slots slots;
  private final ClassReader in;
  private final char[] text;
  private ByteBuffer constants;
  private ByteBuffer out;
  private int constantCount;
  private int hitMethod;
  private int at;
  private boolean hasInitialiser;

  EntryProbes(String className, byte[] bytes, Slots slots) {
    this.className = className;
    this.bytes = bytes;
    this.slots = slots;
    this.in = new ClassReader(bytes);
    this.text = new char[in.getMaxStringLength()];
    this.constantCount = in.getItemCount();
  }

  /** Whether {@link #insert} came by a static initialiser. */
  boolean hasInitialiser() {
    return hasInitialiser;
  }

  byte[] insert() {
    skipToMethods();
    int methods = in.readUnsignedShort(at);
    // A method may gain a constant, and its first frame two bytes.
    constants = ByteBuffer.allocate(64 + 5 * methods);
    out = ByteBuffer.allocate(bytes.length + (SHIFT + 2) * methods);
    addHitMethod();
    out.put(bytes, in.header, at - in.header);
    for (int i = copyShort(); i > 0; i--) {
      method();
    }
    copy(bytes.length - at);
    return ByteBuffer.allocate(in.header + constants.position() + out.position())
        .put(bytes, 0, in.header)
        .putShort(POOL, checked(constantCount))
        .put(constants.array(), 0, constants.position())
        .put(out.array(), 0, out.position())
        .array();
  }

  private void skipToMethods() {
    at = in.header + 6;
    int interfaces = nextShort();
    at += 2 * interfaces;
    for (int fields = nextShort(); fields > 0; fields--) {
      at += 6;
      for (int attributes = nextShort(); attributes > 0; attributes--) {
        at += 6 + in.readInt(at + 2);
      }
    }
  }

  private void addHitMethod() {
    int owner = constant(CLASS, utf8(PROBE));
    int member = constant(NAME_AND_TYPE, utf8("hit"), utf8("(I)V"));
    hitMethod = constant(METHOD, owner, member);
  }

  private int utf8(String ascii) {
    int index = constant(UTF8, ascii.length());
    constants.put(ascii.getBytes(StandardCharsets.UTF_8));
    return index;
  }

  private int constant(int tag, int... shorts) {
    constants.put((byte) tag);
    for (int value : shorts) {
      constants.putShort((short) value);
    }
    return constantCount++;
  }

  private void method() {
    String name = in.readUTF8(at + 2, text);
    String member = name.concat(in.readUTF8(at + 4, text));
    hasInitialiser |= member.equals(SharedWork.INITIALISER);
    copy(6);
    for (int attributes = copyShort(); attributes > 0; attributes--) {
      // JaCoCo's own method is called by every other.
      if (in.readUTF8(at, text).equals("Code") && !name.equals(JacocoClass.INIT_METHOD)) {
        int start = beginAttribute();
        code(slots.of("method", className, member, null));
        endAttribute(start);
      } else {
        copy(6 + in.readInt(at + 2));
      }
    }
  }

  private void code(int slot) {
    out.putShort((short) Math.max(1, nextShort()));
    copy(2);
    int length = in.readInt(at);
    at += 4;
    out.putShort((short) 0).putShort(checked(length + SHIFT));
    if (slot <= Short.MAX_VALUE) {
      out.put((byte) Opcodes.SIPUSH).putShort((short) slot);
    } else {
      out.put((byte) LDC_W).putShort((short) constant(INTEGER, slot >>> 16, slot));
    }
    out.put((byte) Opcodes.INVOKESTATIC).putShort((short) hitMethod);
    out.put((byte) Opcodes.NOP).put((byte) Opcodes.NOP);
    copy(length);
    for (int handlers = copyShort(); handlers > 0; handlers--) {
      shift();
      shift();
      shift();
      copy(2);
    }
    int countAt = out.position();
    int kept = 0;
    for (int attributes = copyShort(); attributes > 0; attributes--) {
      kept += table() ? 1 : 0;
    }
    out.putShort(countAt, (short) kept);
  }

  /** Moves a table of the code, or leaves it out if the JVM has no use for it. */
  private boolean table() {
    String name = in.readUTF8(at, text);
    boolean isFrames = name.equals("StackMapTable");
    boolean isLines = name.equals("LineNumberTable");
    if (!isFrames && !isLines && !name.startsWith("LocalVariable")) {
      at += 6 + in.readInt(at + 2);
      return false;
    }
    int start = beginAttribute();
    for (int i = 0, count = copyShort(); i < count; i++) {
      if (isFrames) {
        frame(i == 0 ? SHIFT : 0);
        continue;
      }
      // What began with the method still does.
      int from = nextShort();
      out.putShort((short) (from == 0 ? 0 : from + SHIFT));
      out.putShort((short) (nextShort() + (from == 0 && !isLines ? SHIFT : 0)));
      if (!isLines) {
        copy(6);
      }
    }
    endAttribute(start);
    return true;
  }

  /** Each frame's offset counts from the one before, so only the first one moves. */
  private void frame(int shift) {
    int kind = bytes[at++] & 0xFF;
    boolean hasOneItem = kind >= ONE_ITEM && kind <= ONE_ITEM_WIDE;
    if (kind >= ONE_ITEM_WIDE) {
      out.put((byte) kind).putShort((short) (nextShort() + shift));
    } else if (kind % ONE_ITEM + shift < ONE_ITEM) {
      out.put((byte) (kind + shift));
    } else {
      out.put((byte) (hasOneItem ? ONE_ITEM_WIDE : SAME_WIDE));
      out.putShort((short) (kind % ONE_ITEM + shift));
    }
    if (kind == FULL) {
      types(copyShort());
      types(copyShort());
    } else {
      types(hasOneItem ? 1 : kind - SAME_WIDE);
    }
  }

  private void types(int count) {
    for (int i = 0; i < count; i++) {
      byte tag = bytes[at++];
      out.put(tag);
      if (tag == OBJECT) {
        copy(2);
      } else if (tag == UNINITIALISED) {
        shift();
      }
    }
  }

  private int beginAttribute() {
    copy(6);
    return out.position();
  }

  private void endAttribute(int start) {
    out.putInt(start - 4, out.position() - start);
  }

  private void shift() {
    out.putShort((short) (nextShort() + SHIFT));
  }

  private int nextShort() {
    at += 2;
    return in.readUnsignedShort(at - 2);
  }

  private int copyShort() {
    int value = nextShort();
    out.putShort((short) value);
    return value;
  }

  private void copy(int length) {
    out.put(bytes, at, length);
    at += length;
  }

  private short checked(int size) {
    if (size > LIMIT) {
      throw new IllegalArgumentException(className + " has no room for probes");
    }
    return (short) size;
  }
}
