package dev.tsr.bridge.scan;

import java.util.BitSet;
import java.util.Set;
import java.util.TreeSet;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;

/**
 * A class's constant pool, as its code uses it. A constant is hashed by content, once and without
 * being decoded, so its place in the pool makes no difference.
 */
final class Constants {
  private static final int UTF8 = 1;
  private static final int INTEGER = 3;
  private static final int FLOAT = 4;
  private static final int LONG = 5;
  private static final int DOUBLE = 6;
  private static final int FIELD = 9;
  private static final int METHOD = 10;
  private static final int INTERFACE_METHOD = 11;
  private static final int NAME_AND_TYPE = 12;
  private static final int HANDLE = 15;
  private static final int DYNAMIC = 17;
  private static final int INVOKE_DYNAMIC = 18;

  private final byte[] bytes;
  private final ClassReader reader;
  private final int[] bootstrapMethods;
  private final long[] hashes;
  private final BitSet readClasses = new BitSet();
  private final BitSet calledClasses = new BitSet();

  Constants(byte[] bytes, ClassReader reader, int[] bootstrapMethods) {
    this.bytes = bytes;
    this.reader = reader;
    this.bootstrapMethods = bootstrapMethods;
    hashes = new long[reader.getItemCount()];
  }

  /** The hash of the constant whose index is at {@code offset}. */
  long hashAt(int offset) {
    return hash(reader.readUnsignedShort(offset));
  }

  long hash(int index) {
    if (index != 0 && hashes[index] == 0) {
      // Ends the recursion in a malformed pool that refers to itself.
      hashes[index] = 1;
      hashes[index] = compute(reader.getItem(index));
    }
    return hashes[index];
  }

  private long compute(int item) {
    int tag = bytes[item - 1];
    Hash hash = new Hash().add(tag);
    switch (tag) {
      case UTF8:
        return hash.add(bytes, item + 2, reader.readUnsignedShort(item)).value();
      case INTEGER:
      case FLOAT:
        return hash.add(reader.readInt(item)).value();
      case LONG:
      case DOUBLE:
        return hash.add(reader.readLong(item)).value();
      case METHOD:
      case INTERFACE_METHOD:
        calledClasses.set(reader.readUnsignedShort(item));
        return hash.add(hashAt(item)).add(hashAt(item + 2)).value();
      case FIELD:
      case NAME_AND_TYPE:
        return hash.add(hashAt(item)).add(hashAt(item + 2)).value();
      case HANDLE:
        if (bytes[item] == Opcodes.H_GETSTATIC) {
          noteRead(item + 1);
        }
        return hash.add(bytes[item]).add(hashAt(item + 1)).value();
      case DYNAMIC:
      case INVOKE_DYNAMIC:
        int bootstrap = bootstrapMethods[reader.readUnsignedShort(item)];
        for (int argument = 0; argument < reader.readUnsignedShort(bootstrap + 2); argument++) {
          hash.add(hashAt(bootstrap + 4 + 2 * argument));
        }
        return hash.add(hashAt(bootstrap)).add(hashAt(item + 2)).value();
      default:
        return hash.add(hashAt(item)).value();
    }
  }

  /** Notes that code reads the static field whose index is at {@code offset}. */
  void noteRead(int offset) {
    readClasses.set(reader.readUnsignedShort(reader.getItem(reader.readUnsignedShort(offset))));
  }

  /** The other classes, outside {@code java.*}, whose static fields the hashed code reads. */
  Set<String> reads() {
    return names(readClasses);
  }

  /** The other classes, outside {@code java.*}, whose methods the hashed code calls or names. */
  Set<String> calls() {
    return names(calledClasses);
  }

  private Set<String> names(BitSet classes) {
    char[] buffer = new char[reader.getMaxStringLength()];
    Set<String> names = new TreeSet<>();
    for (int index = classes.nextSetBit(0); index >= 0; index = classes.nextSetBit(index + 1)) {
      String name = reader.readUTF8(reader.getItem(index), buffer);
      if (!name.startsWith("java/") && name.charAt(0) != '[') {
        names.add(name);
      }
    }
    names.remove(reader.readClass(reader.header + 2, buffer));
    return names;
  }
}
