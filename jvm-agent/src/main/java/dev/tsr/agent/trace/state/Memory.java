package dev.tsr.agent.trace.state;

import dev.tsr.agent.trace.JavaLang;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;

/**
 * Reads any field through the JDK's {@code Unsafe}. Reflection would initialise classes, wait for
 * other threads that do, and be refused in most modules.
 */
final class Memory {
  /** The package that must be open to the agent after Java 8. */
  static final String PACKAGE = "jdk.internal.misc";

  private static final Object UNSAFE = unsafe();
  private static final MethodHandle OBJECT = referenceGetter();
  private static final MethodHandle LONG = getter("getLong", long.class);
  private static final MethodHandle INT = getter("getInt", int.class);
  private static final MethodHandle SHORT = getter("getShort", short.class);
  private static final MethodHandle BYTE = getter("getByte", byte.class);

  private Memory() {}

  static Object object(Object base, long offset) {
    try {
      return (Object) OBJECT.invokeExact(base, offset);
    } catch (Throwable failure) {
      throw unchecked(failure);
    }
  }

  /** The bits of a primitive of so many {@code bytes}. */
  static long bits(Object base, long offset, int bytes) {
    try {
      switch (bytes) {
        case Long.BYTES:
          return (long) LONG.invokeExact(base, offset);
        case Integer.BYTES:
          return (int) INT.invokeExact(base, offset);
        case Short.BYTES:
          return (short) SHORT.invokeExact(base, offset);
        default:
          return (byte) BYTE.invokeExact(base, offset);
      }
    } catch (Throwable failure) {
      throw unchecked(failure);
    }
  }

  static long offset(Field field) {
    boolean isStatic = Modifier.isStatic(field.getModifiers());
    return (Long) call(isStatic ? "staticFieldOffset" : "objectFieldOffset", Field.class, field);
  }

  static long offset(Class<?> type, String name) {
    return offset(field(type, name));
  }

  /** The object in which a static field lies. */
  static Object base(Field field) {
    return call("staticFieldBase", Field.class, field);
  }

  static boolean isInitialised(Class<?> type) {
    return !(Boolean) call("shouldBeInitialized", Class.class, type);
  }

  static Field field(Class<?> type, String name) {
    try {
      return type.getDeclaredField(name);
    } catch (NoSuchFieldException failure) {
      throw unchecked(failure);
    }
  }

  private static Object call(String name, Class<?> parameter, Object argument) {
    try {
      return UNSAFE.getClass().getMethod(name, parameter).invoke(UNSAFE, argument);
    } catch (ReflectiveOperationException failure) {
      throw unchecked(failure);
    }
  }

  private static Object unsafe() {
    boolean isJava8 = JavaLang.release() == 8;
    try {
      Field instance =
          field(Class.forName((isJava8 ? "sun.misc" : PACKAGE) + ".Unsafe"), "theUnsafe");
      instance.setAccessible(true);
      return instance.get(null);
    } catch (ReflectiveOperationException failure) {
      throw unchecked(failure);
    }
  }

  private static MethodHandle referenceGetter() {
    return getter(JavaLang.release() >= 12 ? "getReference" : "getObject", Object.class);
  }

  private static MethodHandle getter(String name, Class<?> result) {
    try {
      MethodType type = MethodType.methodType(result, Object.class, long.class);
      return MethodHandles.lookup().bind(UNSAFE, name, type);
    } catch (ReflectiveOperationException failure) {
      throw unchecked(failure);
    }
  }

  private static RuntimeException unchecked(Throwable failure) {
    if (failure instanceof Error) {
      throw (Error) failure;
    }
    return new IllegalStateException(failure);
  }
}
