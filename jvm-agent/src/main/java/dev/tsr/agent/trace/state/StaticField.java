package dev.tsr.agent.trace.state;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;

/** Where a static field lies in memory. */
final class StaticField {
  /** The internal name of its class, a dot, and its own. */
  final String name;

  final Class<?> type;
  final Object base;
  final long offset;

  private StaticField(Class<?> owner, String name, Class<?> type, Object base, long offset) {
    this.name = owner.getName().replace('.', '/') + '.' + name;
    this.type = type;
    this.base = base;
    this.offset = offset;
  }

  static StaticField of(Field field) {
    return new StaticField(
        field.getDeclaringClass(),
        field.getName(),
        field.getType(),
        Memory.base(field),
        Memory.offset(field));
  }

  /**
   * Reflection gives no field of a class if the type of any is missing, as that of an optional
   * dependency is. A getter needs only its own, and knows the place.
   */
  static StaticField named(Class<?> owner, String name, String descriptor)
      throws ReflectiveOperationException {
    Class<?> type =
        MethodType.fromMethodDescriptorString("()".concat(descriptor), owner.getClassLoader())
            .returnType();
    StaticField trusted = of(Lookup.class.getDeclaredField("IMPL_LOOKUP"));
    Lookup lookup = (Lookup) Memory.object(trusted.base, trusted.offset);
    MethodHandle getter = lookup.findStaticGetter(owner, name, type);
    long base = Memory.offset(getter.getClass().getDeclaredField("staticBase"));
    long offset = Memory.offset(getter.getClass().getDeclaredField("staticOffset"));
    return new StaticField(
        owner, name, type, Memory.object(getter, base), Memory.bits(getter, offset, Long.BYTES));
  }
}
