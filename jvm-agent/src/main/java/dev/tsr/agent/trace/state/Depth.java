package dev.tsr.agent.trace.state;

import dev.tsr.agent.known.Container;
import java.lang.reflect.Field;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;

/** How far the fields of a class that is not the project's are followed. */
enum Depth {
  FOLLOWED,

  /** What changes in it is only a cache or a log. */
  CONSTANT,

  /** It changes all the time, or keeps its state elsewhere. Its holder is reported as opaque. */
  OPAQUE;

  private static final String[] CONSTANTS = {
    "java.lang.Object",
    "java.lang.Enum",
    "java.lang.Record",
    "java.lang.Number",
    "java.lang.Class",
    "java.lang.Throwable",
    "java.lang.ThreadLocal",
    "java.lang.InheritableThreadLocal",
    "java.lang.invoke.",
    "java.lang.ref.",
    "java.lang.reflect.",
    "java.math.",
    "java.net.URL",
    "java.nio.charset.",
    "java.security.SecureRandom",
    "java.time.",
    "java.util.concurrent.ThreadLocalRandom",
    "java.util.concurrent.locks.",
    "java.util.logging.",
    "java.util.regex.Pattern",
    "java.util.ResourceBundle",
    "java.util.PropertyResourceBundle",
    "sun.nio.cs.",
    "sun.nio.fs.",
    "sun.reflect.",
    "sun.util.calendar.",
    "sun.util.locale.",
    "ch.qos.logback.",
    "org.apache.commons.logging.",
    "org.apache.log4j.",
    "org.apache.logging.",
    // What it puts in the place of System.out leads to all that it knows of the run.
    "org.apache.maven.surefire.",
    "org.jboss.logging.",
    "org.slf4j.",
    "com.fasterxml.jackson.core.sym.",
    "com.fasterxml.jackson.core.util.",
    "com.fasterxml.jackson.databind.deser.",
    "com.fasterxml.jackson.databind.introspect.",
    "com.fasterxml.jackson.databind.ser.",
    "com.fasterxml.jackson.databind.type.",
    "com.fasterxml.jackson.databind.util.",
    "com.tngtech.archunit.",
    "groovy.lang.MetaClass",
    "groovy.lang.ExpandoMetaClass",
    "org.codehaus.groovy.reflection.",
    "org.codehaus.groovy.runtime.HandleMetaClass",
    "org.codehaus.groovy.runtime.callsite.",
    "org.codehaus.groovy.runtime.metaclass.",
    "kotlin.jvm.internal.CallableReference",
    "kotlin.reflect.",
  };

  private static final String[] OPAQUES = {
    "java.lang.ClassLoader",
    "java.util.Timer",
    "java.util.concurrent.ForkJoin",
    "java.util.concurrent.ScheduledThreadPoolExecutor",
    "java.util.concurrent.ThreadPoolExecutor",
    "java.util.jar.JarFile",
    "java.util.zip.",
    "com.github.tomakehurst.wiremock.",
    "com.zaxxer.hikari.",
    "io.micrometer.",
    "io.mockk.",
    "io.netty.",
    "net.bytebuddy.",
    "org.apache.catalina.",
    "org.apache.derby.",
    "org.aspectj.",
    "org.eclipse.jetty.",
    "org.gradle.",
    "org.h2.",
    "org.hibernate.",
    "org.hsqldb.",
    "org.junit.",
    "org.mockito.",
    "org.spockframework.",
    "org.testcontainers.",
    "org.testng.",
    "reactor.",
    // These handlers of proxies lead to a client's whole set-up, in which only caches change.
    "com.baomidou.mybatisplus.core.override.MybatisMapperProxy",
    "feign.ReflectiveFeign",
    "org.apache.ibatis.binding.MapperProxy",
    "org.mybatis.spring.SqlSessionTemplate$",
    "retrofit2.Retrofit$",
  };

  private static final String[] CONTAINERS =
      Container.all(Container.Fact.PACKAGE).toArray(new String[0]);

  /** The rest of the JDK is opaque: it holds threads, files, sockets and providers. */
  private static final String[] FOLLOWED_IN_JDK = {
    "java.io.ByteArray",
    "java.io.CharArrayWriter",
    "java.io.StringWriter",
    "java.lang.AbstractStringBuilder",
    "java.lang.StringBu",
    "java.nio.Buffer",
    "java.nio.ByteBuffer",
    "java.nio.HeapByteBuffer",
    "java.text.",
    "java.util.",
  };

  private static final Set<String> CACHES =
      setOf(
          "modCount entrySet keySet navigableKeySet hash hashCode toStringCache _rootDeserializers"
              + " typeTokenCache");

  /** Objects of these classes never change, and comparing them runs the JDK's code only. */
  private static final Set<String> VALUES =
      setOf(
          "java.lang.String java.lang.Boolean java.lang.Byte java.lang.Character java.lang.Short"
              + " java.lang.Integer java.lang.Long java.lang.Float java.lang.Double java.io.File"
              + " java.math.BigDecimal java.math.BigInteger java.net.URI java.time.Duration"
              + " java.time.Instant java.time.LocalDate java.time.LocalDateTime java.time.LocalTime"
              + " java.util.Locale java.util.UUID java.lang.reflect.Constructor"
              + " java.lang.reflect.Field java.lang.reflect.Method");

  static Depth of(Class<?> type) {
    String name = type.getName();
    if (isOpaque(name)) {
      return OPAQUE;
    }
    // A proxy's state lies in its handler.
    if (Proxy.class.isAssignableFrom(type)) {
      return FOLLOWED;
    }
    if (startsWithAny(name, CONSTANTS)) {
      return CONSTANT;
    }
    ClassLoader loader = type.getClassLoader();
    boolean isJdk = loader == null || loader == ClassLoader.getSystemClassLoader().getParent();
    return isJdk && !startsWithAny(name, FOLLOWED_IN_JDK) ? OPAQUE : FOLLOWED;
  }

  static boolean isFollowed(String libraryClass) {
    return !isOpaque(libraryClass) && !startsWithAny(libraryClass, CONSTANTS);
  }

  private static boolean isOpaque(String name) {
    return startsWithAny(name, OPAQUES) || startsWithAny(name, CONTAINERS);
  }

  static boolean isValue(Class<?> type) {
    return VALUES.contains(type.getName());
  }

  /** Whether a library's field changes when its object is merely looked at. */
  static boolean isCache(Field field) {
    boolean isView =
        field.getName().equals("values") && field.getDeclaringClass().getClassLoader() == null;
    return isView || CACHES.contains(field.getName());
  }

  /** Whether a compiler or a tool added a field for its own bookkeeping. */
  static boolean isBookkeeping(String field, boolean isStatic) {
    boolean isNumbered = field.startsWith("$") && !field.equals("$VALUES");
    return isStatic && isNumbered
        || field.equals("metaClass")
        || field.equals(MockitoMocks.HANDLER)
        || startsWithAny(field, "__$", "CGLIB$", "$$_hibernate", "ajc$");
  }

  static Set<String> setOf(String names) {
    return new HashSet<>(Arrays.asList(names.split(" ")));
  }

  private static boolean startsWithAny(String name, String... prefixes) {
    for (String prefix : prefixes) {
      if (name.startsWith(prefix)) {
        return true;
      }
    }
    return false;
  }
}
