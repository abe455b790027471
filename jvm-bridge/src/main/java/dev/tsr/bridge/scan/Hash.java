package dev.tsr.bridge.scan;

import java.lang.reflect.Array;

/**
 * A running 64-bit hash. It detects edits, not attacks, so it can be one multiplication a step.
 * Selections store its values: changing it brings every test back once.
 */
final class Hash {
  private static final long ODD_CONSTANT = 0x9E3779B97F4A7C15L;

  private long state = ODD_CONSTANT;

  Hash add(long value) {
    state = mix(state, value);
    return this;
  }

  Hash add(String text) {
    if (text == null) {
      return add(-1);
    }
    long mixed = mix(state, text.length());
    for (int i = 0; i < text.length(); i++) {
      mixed = mix(mixed, text.charAt(i));
    }
    state = mixed;
    return this;
  }

  Hash add(byte[] bytes, int start, int length) {
    long mixed = mix(state, length);
    for (int i = start; i < start + length; i++) {
      mixed = mix(mixed, bytes[i]);
    }
    state = mixed;
    return this;
  }

  Hash add(String[] texts) {
    if (texts != null) {
      for (String text : texts) {
        add(text);
      }
    }
    return add(0);
  }

  /** Adds a field's or an annotation's value. */
  Hash addConstant(Object value) {
    if (value == null || value instanceof String) {
      return add(1).add((String) value);
    }
    return addPrimitive(value);
  }

  /** Floating-point numbers go by their bits, since JDKs print them differently. */
  private Hash addPrimitive(Object value) {
    if (value instanceof Double) {
      return add(4).add(Double.doubleToRawLongBits((Double) value));
    }
    if (value instanceof Float) {
      return add(5).add(Float.floatToRawIntBits((Float) value));
    }
    if (value instanceof Number) {
      return add(value instanceof Long ? 6 : 7).add(((Number) value).longValue());
    }
    if (value.getClass().isArray()) {
      int length = Array.getLength(value);
      add(8).add(length);
      for (int i = 0; i < length; i++) {
        addPrimitive(Array.get(value, i));
      }
      return this;
    }
    return add(9).add(value.toString());
  }

  long value() {
    return state;
  }

  static String hex(long value) {
    String digits = Long.toHexString(value);
    return "0000000000000000".substring(digits.length()).concat(digits);
  }

  private static long mix(long state, long value) {
    long product = (state ^ value) * ODD_CONSTANT;
    return product ^ (product >>> 29);
  }
}
