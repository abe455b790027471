package members;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.beans.Introspector;
import java.io.ObjectStreamClass;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.springframework.core.LocalVariableTableParameterNameDiscoverer;
import org.springframework.core.ParameterNameDiscoverer;

class BeansTest {
  static final ParameterNameDiscoverer NAMES = new LocalVariableTableParameterNameDiscoverer();

  abstract static class Cases {
    @Test
    void writes() {
      assertEquals("{\"name\":\"Ann\",\"homes\":[]}", Beans.GSON.toJson(new Beans.Person()));
    }

    @Test
    void readsDeep() {
      assertEquals(
          "{\"street\":{\"length\":2}}",
          Beans.GSON.toJson(Beans.GSON.fromJson("{street:{length:2}}", Beans.Town.class)));
    }

    @Test
    void adapter() {
      assertEquals("\"EUR\"", Beans.GSON.toJson(new Beans.Coin()));
    }

    @Test
    void introspects() throws Exception {
      assertEquals(
          2, Introspector.getBeanInfo(Beans.Account.class).getPropertyDescriptors().length);
    }

    @Test
    void serialises() {
      assertEquals(1, ObjectStreamClass.lookup(Beans.Stored.class).getFields().length);
    }

    @Test
    void copies() throws Exception {
      var bytes = new java.io.ByteArrayOutputStream();
      new java.io.ObjectOutputStream(bytes).writeObject(new Beans.Ticket());
      var in = new java.io.ObjectInputStream(new java.io.ByteArrayInputStream(bytes.toByteArray()));
      assertEquals(Beans.Ticket.class, in.readObject().getClass());
    }

    @Test
    void components() {
      assertEquals("left", Beans.Point.class.getRecordComponents()[0].getName());
    }

    @Test
    void parameter() throws Exception {
      var method = Beans.Route.class.getDeclaredMethod("open", String.class);
      assertEquals("city", NAMES.getParameterNames(method)[0]);
    }

    @Test
    void proxies() {
      assertEquals("all", Beans.finder().find());
    }

    @Test
    void handle() throws Throwable {
      var lookup = MethodHandles.privateLookupIn(Beans.Secret.class, MethodHandles.lookup());
      assertEquals(
          5,
          (int)
              lookup
                  .findStatic(Beans.Secret.class, "hidden", MethodType.methodType(int.class))
                  .invoke());
    }

    @Test
    void absentByHandle() throws Throwable {
      var lookup = MethodHandles.privateLookupIn(Beans.Secret.class, MethodHandles.lookup());
      assertThrows(
          NoSuchMethodException.class,
          () -> lookup.findStatic(Beans.Secret.class, "hook", MethodType.methodType(void.class)));
    }
  }

  @Nested
  class First extends Cases {}

  @Nested
  class Second extends Cases {}
}
