package dev.tsr.agent.trace.probe;

import java.nio.charset.StandardCharsets;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;

/**
 * Puts a call of {@code TsrProbe} at the start of each method of one class file. Jumps are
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

  private final byte[] bytes;
  private final Target target;
  private final ClassReader in;
  private final char[] text;
  private Output constants;
  private Output out;
  private int constantCount;
  private int hitMethod;
  private int at;

  /** What the probes of a class call, and with what. */
  interface Target {
    /** The argument that stands for no probe. */
    int NO_PROBE = -1;

    /** The name of the probe's method. It is asked first, and told how many methods there are. */
    String begin(int methods);

    /** {@code name} is where the index of the method's name is, before that of its descriptor. */
    int argument(int method, ClassReader in, int name);
  }

  private EntryProbes(byte[] bytes, Target target) {
    this.bytes = bytes;
    this.target = target;
    this.in = new ClassReader(bytes);
    this.text = new char[in.getMaxStringLength()];
    this.constantCount = in.getItemCount();
  }

  /** It throws if the class has no room for probes. */
  static byte[] insert(byte[] bytes, Target target) {
    return new EntryProbes(bytes, target).insert();
  }

  private byte[] insert() {
    skipToMethods();
    int methods = in.readUnsignedShort(at);
    // A method may gain a constant, and its first frame two bytes.
    constants = new Output(64 + 5 * methods);
    out = new Output(bytes.length + (SHIFT + 2) * methods);
    int owner = constant(CLASS, utf8(PROBE));
    hitMethod =
        constant(METHOD, owner, constant(NAME_AND_TYPE, utf8(target.begin(methods)), utf8("(I)V")));
    out.put(bytes, in.header, at - in.header);
    copy(2);
    for (int method = 0; method < methods; method++) {
      method(method);
    }
    copy(bytes.length - at);
    Output whole = new Output(in.header + constants.length + out.length);
    whole.put(bytes, 0, POOL);
    whole.putShort(checked(constantCount));
    whole.put(bytes, POOL + 2, in.header - POOL - 2);
    whole.put(constants.bytes, 0, constants.length);
    whole.put(out.bytes, 0, out.length);
    return whole.bytes;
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

  private int utf8(String ascii) {
    int index = constant(UTF8, ascii.length());
    constants.put(ascii.getBytes(StandardCharsets.UTF_8), 0, ascii.length());
    return index;
  }

  private int constant(int tag, int... shorts) {
    constants.put(tag);
    for (int value : shorts) {
      constants.putShort(value);
    }
    return constantCount++;
  }

  private void method(int method) {
    int name = at + 2;
    copy(6);
    for (int attributes = copyShort(); attributes > 0; attributes--) {
      boolean isCode = in.readUTF8(at, text).equals("Code");
      int argument = isCode ? target.argument(method, in, name) : Target.NO_PROBE;
      if (argument == Target.NO_PROBE) {
        copy(6 + in.readInt(at + 2));
      } else {
        int start = beginAttribute();
        code(argument);
        endAttribute(start);
      }
    }
  }

  private void code(int argument) {
    out.putShort(Math.max(1, nextShort()));
    copy(2);
    int length = in.readInt(at);
    at += 4;
    out.putShort(0);
    out.putShort(checked(length + SHIFT));
    boolean isShort = argument == (short) argument;
    out.put(isShort ? Opcodes.SIPUSH : LDC_W);
    out.putShort(isShort ? argument : constant(INTEGER, argument >>> 16, argument));
    out.put(Opcodes.INVOKESTATIC);
    out.putShort(hitMethod);
    out.put(Opcodes.NOP);
    out.put(Opcodes.NOP);
    copy(length);
    for (int handlers = copyShort(); handlers > 0; handlers--) {
      shift();
      shift();
      shift();
      copy(2);
    }
    int countAt = out.length;
    int kept = 0;
    for (int attributes = copyShort(); attributes > 0; attributes--) {
      kept += table() ? 1 : 0;
    }
    out.setShort(countAt, kept);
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
      out.putShort(from == 0 ? 0 : from + SHIFT);
      out.putShort(nextShort() + (from == 0 && !isLines ? SHIFT : 0));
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
      out.put(kind);
      out.putShort(nextShort() + shift);
    } else if (kind % ONE_ITEM + shift < ONE_ITEM) {
      out.put(kind + shift);
    } else {
      out.put(hasOneItem ? ONE_ITEM_WIDE : SAME_WIDE);
      out.putShort(kind % ONE_ITEM + shift);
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
    return out.length;
  }

  private void endAttribute(int start) {
    out.setShort(start - 4, out.length - start >>> 16);
    out.setShort(start - 2, out.length - start);
  }

  private void shift() {
    out.putShort(nextShort() + SHIFT);
  }

  private int nextShort() {
    at += 2;
    return in.readUnsignedShort(at - 2);
  }

  private int copyShort() {
    int value = nextShort();
    out.putShort(value);
    return value;
  }

  private void copy(int length) {
    out.put(bytes, at, length);
    at += length;
  }

  private static int checked(int size) {
    if (size > LIMIT) {
      throw new IllegalArgumentException("the class has no room for probes");
    }
    return size;
  }

  /** A {@code ByteBuffer} takes several calls for each byte until it is compiled. */
  private static final class Output {
    final byte[] bytes;
    int length;

    Output(int room) {
      bytes = new byte[room];
    }

    void put(int value) {
      bytes[length++] = (byte) value;
    }

    void put(byte[] source, int from, int count) {
      System.arraycopy(source, from, bytes, length, count);
      length += count;
    }

    void putShort(int value) {
      bytes[length++] = (byte) (value >>> 8);
      bytes[length++] = (byte) value;
    }

    void setShort(int place, int value) {
      bytes[place] = (byte) (value >>> 8);
      bytes[place + 1] = (byte) value;
    }
  }
}
