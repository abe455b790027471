package dev.tsr.agent.trace.jdk;

import static dev.tsr.agent.trace.jdk.Hook.RESULT;
import static dev.tsr.agent.trace.jdk.Hook.THIS;

import dev.tsr.agent.known.Container;
import dev.tsr.agent.known.Container.Fact;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * All that the hooks know of frameworks and libraries. A class that no row names is a plain
 * library: it may cache what it reads, and its walks count for every variable or property.
 */
final class Libraries {
  /** By how the name of a class begins. The first that matches counts. */
  final Map<String, Role> roles = new LinkedHashMap<>();

  /** The classes beneath which a test class is running, by how their names begin. */
  final List<String> runners = new ArrayList<>();

  /**
   * The classes that copy all variables or properties to look them up later, each with how the
   * names that it looks up begin. After a {@code *}, it is how they end. There are none if hooks
   * see the lookups.
   */
  final Map<String, String[]> copiers = new LinkedHashMap<>();

  /**
   * The packages, shaded or not, of what only carries requests to the code that started it. Any
   * other library that listens may keep what it is sent.
   */
  final List<String> carriers = new ArrayList<>();

  final List<String> indexers = Container.all(Fact.INDEXER);

  /** By how the internal name of a class ends, so that shaded copies have them too. */
  final Hooks hooks = new Hooks();

  Libraries() {
    containers();
    testFrameworks();
    languages();
    configuration();
    nativeCode();
    drivers();
    servers();
  }

  private void containers() {
    role(Role.PARSER, Container.all(Fact.PARSER).toArray(new String[0]));
    role(Role.SCANNER, Container.all(Fact.SCANNER).toArray(new String[0]));
    role(Role.CONTAINER, Container.all(Fact.CODE).toArray(new String[0]));
    for (String row : Container.all(Fact.COPIER)) {
      String[] words = row.split(" ");
      copier(words[0], Arrays.copyOfRange(words, 1, words.length));
    }
    hook(Fact.SCAN, Signal.SCAN, 1);
    hook(Fact.FILTERED_SCAN, Signal.FILTERED_SCAN, THIS, "includeFilters", "resourcePattern");
    hook(Fact.METHODS_READ, Signal.CACHED_METHODS, 1);
    hook(Fact.METHOD_BY_NAME, Signal.METHOD_BY_NAME, 1);
    hook(Fact.PROXY_CALL, Signal.PROXY_CALLED, 1, 2);
    hook(Fact.REQUEST, Signal.REQUEST, 1);
    hook(Fact.ANY_REQUEST, Signal.REQUEST, THIS);
    hook(Fact.ENDPOINT_LIST, Signal.ENDPOINTS_LISTED, THIS);
    hook(Fact.SETTING, Signal.RELAXED, 1);
    hook(Fact.SETTINGS_BENEATH, Signal.RELAXED_BEGINNING, 1);
    hook(Fact.SETTINGS_BENEATH_THIS, Signal.RELAXED_BEGINNING, THIS);
  }

  private void hook(Fact fact, Signal signal, Object... operands) {
    for (String method : Container.all(fact)) {
      int dot = method.indexOf('.');
      hooks.in(method.substring(0, dot)).send(signal, operands).at(method.substring(dot + 1));
    }
  }

  private void testFrameworks() {
    String mockito = "org.mockito.internal.creation.bytebuddy.";
    role(Role.MOCK_MAKER, mockito + "InlineDelegateByteBuddyMockMaker");
    role(Role.MOCK_MAKER, mockito + "InlineByteBuddyMockMaker");
    // These reflect on the code under test, not in search of tests.
    role(Role.LIBRARY, "org.junit.jupiter.params.converter.", "org.spockframework.mock.");
    role(Role.LIBRARY, "org.junit.platform.commons.support.conversion.");
    role(Role.FRAMEWORK_HELPER, "org.junit.platform.commons.");
    role(Role.FRAMEWORK, "org.junit.", "junit.", "org.testng.", "org.spockframework.", "spock.");
    role(Role.FRAMEWORK_HELPER, "org.opentest4j.");
    runners.add("org.junit.platform.engine.support.hierarchical.NodeTestTask");
    runners.add("org.junit.runners.ParentRunner$");
    runners.add("org.testng.internal.TestMethodWorker");
    copier("org.junit.platform.launcher.core.LauncherConfigurationParameters", "junit");
    // These copy to put back later, or to hand out a map that counts when it is asked for.
    copier("uk.org.webcompere.systemstubs.");
    copier("com.github.stefanbirkner.systemlambda.");
    copier("org.junit.contrib.java.lang.system.");
    copier("org.junitpioneer.jupiter.");
  }

  private void languages() {
    // These cache.
    role(Role.LIBRARY, "org.codehaus.groovy.control.", "org.codehaus.groovy.runtime.m12n.");
    role(Role.LIBRARY, "org.codehaus.groovy.runtime.metaclass.MetaClassRegistryImpl");
    role(Role.LIBRARY, "groovy.lang.GroovyClassLoader", "kotlin.reflect.");
    role(Role.LANGUAGE, "groovy.", "org.codehaus.groovy.", "org.apache.groovy.");
    role(Role.LANGUAGE, "kotlin.", "scala.");
  }

  private void configuration() {
    copier("org.hibernate.cfg.Environment", "hibernate", "jakarta", "javax");
    String[] log4j = {
      "log4j", "org.apache.logging.log4j", "AsyncLogger", "disableThreadContext", "isThreadContext"
    };
    copier("org.apache.logging.log4j.util.", log4j);
    copier("org.apache.logging.log4j.status.", log4j);
    copier("org.apache.derby.", "derby");
    copier("io.prometheus.metrics.config.", "io.prometheus");
    copier("org.flywaydb.core.internal.configuration.ConfigUtils", "flyway");
  }

  private void nativeCode() {
    hooks.in("netty/channel/unix/Socket");
    hooks.send(Signal.CONNECT, 1, THIS).at("connect(Ljava/net/SocketAddress;");
    hooks.send(Signal.BOUND, THIS, 1).after("bind(Ljava/net/SocketAddress;");
    hooks.send(Signal.ACCEPTED, RESULT, THIS).after("accept([B");
    hooks.send(Signal.USE, THIS).at("send", "recv");
    hooks.in("netty/channel/unix/FileDescriptor").at("read", "write");
    hooks.send(Signal.NATIVE_CALL, THIS);
    hooks.in("netty/channel/epoll/EpollDatagramChannel").at("doBind(", "doWrite(");
    hooks.in("netty/channel/kqueue/KQueueDatagramChannel").at("doBind(", "doWriteMessage(");
    hooks.in("com/sun/jna/Function").at("invoke(");
    // No Java code runs in a call of a function that is registered, so it counts for every test.
    hooks.in("com/sun/jna/Native").send(Signal.LIBRARY_LOADED, 1);
    hooks.at("register(Ljava/lang/Class;Lcom/sun/jna/NativeLibrary;");
    hooks.in("org/sqlite/core/NativeDB").send(Signal.DATABASE, 1).at("_open(");
  }

  /**
   * The JDK's platform loader defines this class from Java 9 on, so it is hooked like a library's.
   */
  private void drivers() {
    String connect = "getConnection(Ljava/lang/String;Ljava/util/Properties;Ljava/lang/Class;";
    hooks.in("java/sql/DriverManager");
    hooks.send(Signal.DRIVER_REGISTERED, 1).at("registerDriver(");
    hooks.send(Signal.DRIVERS_LISTED).at("getDrivers(", "drivers(");
    hooks.send(Signal.DRIVERS_POLLED, 1).at(connect);
    hooks.send(Signal.DRIVER_ANSWERED, RESULT, 1).after(connect);
    hooks.send(Signal.DRIVER_SOUGHT, 1).at("getDriver(");
    hooks.send(Signal.DRIVER_FOUND, RESULT, 1).after("getDriver(");
  }

  private void servers() {
    String all =
        "akka. com.arjuna. com.linecorp.armeria. io.dropwizard. io.grpc. io.helidon. io.javalin. io.ktor."
            + " io.netty. io.rsocket. io.smallrye. io.undertow. io.vertx. kotlinx.coroutines."
            + " org.apache.catalina. org.apache.coyote. org.apache.cxf. org.apache.hc."
            + " org.apache.http. org.apache.pekko. org.apache.tomcat. org.eclipse.jetty."
            + " org.glassfish. org.jboss.resteasy. org.jboss.threads. org.xnio. reactor.";
    carriers.addAll(Arrays.asList(all.split(" ")));
    carriers.addAll(Container.all(Fact.PACKAGE));
    // Netty binds on a thread of its own, whose stack doesn't tell for whom.
    hooks.in("io/netty/bootstrap/ServerBootstrap").send(Signal.SERVER_STARTED, 1).at("init(");
    hooks.send(Signal.SERVER_STOPPED, THIS);
    hooks.in("io/netty/channel/socket/nio/NioServerSocketChannel").at("doClose(");
    hooks.in("io/netty/channel/epoll/AbstractEpollChannel").at("doClose(");
    hooks.in("io/netty/channel/kqueue/AbstractKQueueChannel").at("doClose(");
    // These need no socket.
    String activemq = "org/apache/activemq/";
    for (String broker :
        Arrays.asList("broker/BrokerService", "artemis/core/server/impl/ActiveMQServerImpl")) {
      hooks.in(activemq + broker).send(Signal.SERVER_STARTED, THIS).at("start()");
      hooks.send(Signal.SERVER_STOPPED, THIS).at("stop(");
    }
    hooks.in("com/github/tomakehurst/wiremock/WireMockServer");
    hooks.send(Signal.SERVER_MADE, THIS).after("<init>(");
  }

  /** The hooks of a class that is not the JDK's, or null. */
  List<Hook> hooksOf(String name) {
    for (Map.Entry<String, List<Hook>> row : hooks.byClass.entrySet()) {
      if (name.endsWith(row.getKey())) {
        return row.getValue();
      }
    }
    return null;
  }

  private void role(Role role, String... beginnings) {
    for (String beginning : beginnings) {
      roles.put(beginning, role);
    }
  }

  private void copier(String beginning, String... names) {
    copiers.put(beginning, names);
  }
}
