package dev.tsr.agent.hook;

import static dev.tsr.agent.hook.Framework.BEANS;
import static dev.tsr.agent.hook.Framework.CONTEXTS;
import static dev.tsr.agent.hook.Framework.JDBC;
import static dev.tsr.agent.hook.Framework.JUNIT3;
import static dev.tsr.agent.hook.Framework.JUNIT4;
import static dev.tsr.agent.hook.Framework.MOCKS;
import static dev.tsr.agent.hook.Framework.PLATFORM;
import static dev.tsr.agent.hook.Framework.SERVICES;
import static dev.tsr.agent.hook.Framework.TESTNG;

import dev.tsr.agent.known.Container;
import dev.tsr.agent.known.Container.Fact;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The methods that the agent weaves. Unlike service files, weaving reaches every release of a
 * framework in every class loader and module, and shows the user's code nothing.
 */
public enum Site {
  DISCOVER(
      PLATFORM, Use.ALWAYS, In.LAUNCHER + "EngineDiscoveryOrchestrator", "discoverEngineRoot("),
  DISCOVER_BEFORE_1_7(
      PLATFORM, Use.IF_THERE, In.LAUNCHER + "DefaultLauncher", "discoverEngineRoot("),
  DISCOVERED(PLATFORM, Use.ALWAYS, In.LAUNCHER + "EngineDiscoveryResultValidator", "validate("),
  STARTED(PLATFORM, Use.ALWAYS, In.LAUNCHER + "ExecutionListenerAdapter", "executionStarted("),
  FINISHED(PLATFORM, Use.ALWAYS, In.LAUNCHER + "ExecutionListenerAdapter", "executionFinished("),
  SKIPPED(PLATFORM, Use.LISTENING, In.LAUNCHER + "ExecutionListenerAdapter", "executionSkipped("),
  PARAMETER(
      PLATFORM, Use.LISTENING, In.LAUNCHER + "LauncherConfigurationParameters", "getProperty("),
  SPOCK_EXECUTOR(
      PLATFORM, Use.LISTENING, "org/spockframework/runtime/SpockEngine", "createExecutorService("),
  SUITE_RESULT(
      PLATFORM,
      Use.IF_THERE,
      "org/junit/platform/suite/engine/SuiteTestDescriptor",
      "computeTestExecutionResult("),

  BUILD(JUNIT4, Use.ALWAYS, "org/junit/runners/model/RunnerBuilder", "safeRunnerForClass("),
  BUILD_BEFORE_4_5(
      JUNIT4, Use.IF_THERE, "org/junit/internal/requests/ClassRequest", "buildRunner("),
  BUILD_ALL(JUNIT4, Use.ALWAYS, "org/junit/runners/model/RunnerBuilder", "runners("),
  /** Also woven into any other runner class, once one is built. */
  RUN(
      JUNIT4,
      Use.ALWAYS,
      "org/junit/runners/ParentRunner",
      "run(Lorg/junit/runner/notification/RunNotifier;)"),
  SCHEDULER(JUNIT4, Use.LISTENING, "org/junit/runners/ParentRunner", "setScheduler("),

  JUNIT3_TEST(
      JUNIT3,
      Use.ALWAYS,
      "org/apache/maven/surefire/common/junit3/JUnit3Reflector",
      "constructTestObject("),

  TESTNG_RUN(TESTNG, Use.ALWAYS, "org/testng/TestNG", "run()"),
  TESTNG_SUITE(TESTNG, Use.LISTENING, "org/testng/SuiteRunner", "run()"),
  TESTNG_METHODS(TESTNG, Use.ALWAYS, "org/testng/TestRunner", "intercept("),
  TESTNG_INSTANCE(TESTNG, Use.LISTENING, "org/testng/internal/ClassImpl", "getDefaultInstance("),

  CONTEXT_USE(CONTEXTS, Fact.CONTEXT_USE),
  CONTEXT_START(CONTEXTS, Fact.CONTEXT_START),
  CONTEXT_BUILD(CONTEXTS, Fact.CONTEXT_BUILD),
  CONTEXT_OF_CLASS(CONTEXTS, Fact.CONTEXT_OF_CLASS),
  SINGLETON(BEANS, Fact.SINGLETON),
  SINGLETON_GIVEN(BEANS, Fact.SINGLETON_GIVEN),
  SINGLETON_HELD(BEANS, Fact.SINGLETON_HELD),
  BEAN_INITIALISED(BEANS, Fact.BEAN_INITIALISED),
  CACHE_USE(BEANS, Fact.CACHE_USE),
  CACHE_CHANGE(BEANS, Fact.CACHE_CHANGE),

  MOCK(MOCKS, Use.LISTENING, In.MOCKITO, "mock("),
  SCOPED_MOCK(MOCKS, Use.LISTENING, In.MOCKITO, "mockStatic( mockConstruction("),
  MOCKK_STUB(MOCKS, Use.LISTENING, "io/mockk/impl/stub/StubRepository", "add("),

  SERVICE_START(SERVICES, Use.LISTENING, In.TESTCONTAINERS + "GenericContainer", "doStart("),
  SERVICE_USE(
      SERVICES,
      Use.LISTENING,
      In.TESTCONTAINERS + "GenericContainer",
      "getContainerInfo( getContainerId("),
  SERVICE_CHANGE(
      SERVICES,
      Use.LISTENING,
      In.TESTCONTAINERS + "ContainerState",
      "execInContainer copyFileToContainer("),

  PREPARE(JDBC, Use.LISTENING, In.CONNECTIONS, "prepareStatement( prepareCall("),
  BULK_CHANGE(JDBC, Use.LISTENING, In.CONNECTIONS, "getCopyAPI( getLargeObjectAPI("),
  BATCH(JDBC, Use.LISTENING, In.STATEMENTS, "addBatch(Ljava/lang/String;"),
  /** A mapper may answer from its cache, without any statement. */
  CACHED_ROWS(
      JDBC,
      Use.LISTENING,
      In.ROW_CACHES,
      "cacheGetStart( getObject( getFromIdentityMap getAllFromIdentityMap getCacheKeyForObject getQueryResult("),
  QUERY(JDBC, Use.LISTENING, In.STATEMENTS, "executeQuery("),
  UPDATE(
      JDBC,
      Use.LISTENING,
      In.STATEMENTS,
      "executeUpdate( executeLargeUpdate( executeBatch( executeLargeBatch("),
  QUERY_OR_UPDATE(JDBC, Use.LISTENING, In.STATEMENTS, "execute("),
  COMMIT(JDBC, Use.LISTENING, In.CONNECTIONS, "commit()"),
  ROLLBACK(JDBC, Use.LISTENING, In.CONNECTIONS, "rollback()"),
  AUTO_COMMIT(JDBC, Use.LISTENING, In.CONNECTIONS, "setAutoCommit(");

  public final Framework framework;
  final Use use;
  final List<String> owners = new ArrayList<>();

  /**
   * How the name and descriptor of each of its methods begin, after its class and a dot if it has
   * one.
   */
  final List<String> methods;

  /** Spaces part several owners, and several methods. Each owner may have each method. */
  Site(Framework framework, Use use, String owners, String methods) {
    this.framework = framework;
    this.use = use;
    this.owners.addAll(Arrays.asList(owners.split(" ")));
    this.methods = Arrays.asList(methods.split(" "));
  }

  /** The methods that the containers name for one purpose. */
  Site(Framework framework, Fact fact) {
    this.framework = framework;
    use = Use.LISTENING;
    methods = Container.all(fact);
    for (String method : methods) {
      owners.add(method.substring(0, method.indexOf('.')));
    }
  }

  boolean isAt(String owner, String member) {
    for (String method : methods) {
      if (member.startsWith(method) || (owner + '.' + member).startsWith(method)) {
        return true;
      }
    }
    return false;
  }

  enum Use {
    /** The agent cannot work with a release that lacks the method. */
    ALWAYS,
    /** Only some releases have the method. */
    IF_THERE,
    /** Woven only for a trace, in the releases that have the method. */
    LISTENING
  }

  private static final class In {
    static final String LAUNCHER = "org/junit/platform/launcher/core/";
    static final String MOCKITO = "org/mockito/internal/MockitoCore";
    static final String TESTCONTAINERS = "org/testcontainers/containers/";
    static final String STATEMENTS =
        "org/h2/jdbc/JdbcStatement org/h2/jdbc/JdbcPreparedStatement"
            + " org/hsqldb/jdbc/JDBCStatement org/hsqldb/jdbc/JDBCPreparedStatement"
            + " org/apache/derby/impl/jdbc/EmbedStatement org/apache/derby/impl/jdbc/EmbedPreparedStatement"
            + " org/sqlite/jdbc3/JDBC3Statement org/sqlite/jdbc3/JDBC3PreparedStatement"
            + " org/postgresql/jdbc/PgStatement org/postgresql/jdbc/PgPreparedStatement";
    static final String ROW_CACHES =
        "org/hibernate/engine/internal/SessionEventListenerManagerImpl"
            + " org/apache/ibatis/cache/TransactionalCacheManager"
            + " org/eclipse/persistence/internal/identitymaps/IdentityMapManager";
    static final String CONNECTIONS =
        "org/h2/jdbc/JdbcConnection org/hsqldb/jdbc/JDBCConnection"
            + " org/apache/derby/impl/jdbc/EmbedConnection org/sqlite/SQLiteConnection"
            + " org/sqlite/jdbc4/JDBC4Connection org/postgresql/jdbc/PgConnection";
  }
}
